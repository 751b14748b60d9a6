"""`lessons site`: the course as a static web site, on which Python runs in the reader's browser."""

from collections.abc import Sequence
from pathlib import Path

from lessons_lib.course.lesson_files import course_data, gathered, list_files
from lessons_lib.course.publishing import notebooks_to_publish, publish
from lessons_lib.course.site.assets import build_assets, find_node
from lessons_lib.course.site.offline import offline_files
from lessons_lib.course.site.pages import read_lesson, site_pages


def build_site(folder: Path, names: Sequence[str] = (), *, handout: bool = False, url: str = "") -> None:
    paths = notebooks_to_publish(folder, names)
    stems = [path.stem for path in paths]
    find_node()
    lessons = []
    for count, path in enumerate(paths, 1):
        print(f"[{count}/{len(paths)}] {path.name}", flush=True)
        lessons.append(read_lesson(path, stems, handout))
    data, work = gathered(it.data for it in lessons), course_data() | gathered(it.beside for it in lessons)
    assets = build_assets(data, work)
    # Pages go last, so that a build that stops halfway leaves none that lacks its assets.
    files = assets.files | site_pages(lessons, assets, url)
    publish(folder, files | offline_files(files, assets.service_worker))
    pictures = {name: it for lesson in lessons for name, it in lesson.chapter.pictures.items()}
    list_files(data | work | pictures, paths)
    print(f"The site is in {folder}. Any static web server can serve it; --serve does so on this computer.")
