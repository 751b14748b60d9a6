"""`lessons site`: the course as a static web site, on which Python runs in the reader's browser."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from lessons_lib.contents import STEMS
from lessons_lib.course.lesson_files import course_data, gathered, list_files
from lessons_lib.course.publishing import notebooks_to_publish, publish
from lessons_lib.course.site.assets import build_assets, find_node
from lessons_lib.course.site.offline import offline_files
from lessons_lib.course.site.pages import read_lesson, site_pages
from lessons_lib.course.site.reference import REFERENCE, reference_text


def build_site(folder: Path, names: Sequence[str] = (), *, handout: bool = False, url: str = "") -> None:
    paths = notebooks_to_publish(folder, names)
    find_node()
    lessons = []
    with TemporaryDirectory() as scratch:
        pages = list(paths)
        if {*STEMS} <= (stems := {path.stem for path in paths}) and REFERENCE not in stems:
            pages.append(Path(scratch, f"{REFERENCE}.md"))
            pages[-1].write_text(reference_text(), encoding="utf-8")
        for count, path in enumerate(pages, 1):
            print(f"[{count}/{len(pages)}] {path.name}", flush=True)
            lessons.append(read_lesson(path, [it.stem for it in pages], handout))
    data, work = gathered(it.data for it in lessons), course_data() | gathered(it.beside for it in lessons)
    assets = build_assets(data, work)
    # Pages go last, so that a build that stops halfway leaves none that lacks its assets.
    files = assets.files | site_pages(lessons, assets, url)
    publish(folder, files | offline_files(files, assets.service_worker))
    pictures = {name: it for lesson in lessons for name, it in lesson.chapter.pictures.items()}
    list_files(data | work | pictures, paths)
    print(f"The site is in {folder}. Any static web server can serve it; --serve does so on this computer.")
