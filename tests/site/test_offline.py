"""With no network, and after the site has been built again."""

import json
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from lessons_lib.contents import STEMS
from lessons_lib.course.site import build_site
from tests.browser.conftest import CHROMIUM_FLAGS
from tests.optional import slow
from tests.site.line import line_to
from tests.site.needs import need_node
from tests.site.notebooks import RIGHT, STUB, write_lesson
from tests.site.visiting import WHOLE_PAGE_MS, Visit

pytestmark = slow
NEXT_COPY = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((done) => setTimeout(done, 100));
    return worker?.state ?? "redundant";
}"""


@pytest.fixture
def context(chromium):
    with chromium.new_context(viewport={"width": 1280, "height": 800}) as context:
        yield context


def saved_visit(context, url):
    tab = Visit(context.new_page()).goto(url).live()
    expect(tab.page.locator("#offline")).not_to_have_attribute("hidden", "", timeout=WHOLE_PAGE_MS)
    return tab


def test_after_one_visit_the_whole_course_works_with_no_network(context, sites, course):
    with line_to(sites.folder(course)) as line:
        line.caching = "no-store"  # so that nothing comes from the browser's own cache
        tab = saved_visit(context, f"{line.url}04_slabs.html")
        line.is_cut = True
        for stem in STEMS:
            tab.page.goto(f"{line.url}{stem}.html")
            tab.page.locator(".sas-explorer:not(.waiting)").first.wait_for(state="attached")
        tab.goto(f"{line.url}01_overlap.html").live()
        expect(tab.cell("def overlap_area").run(RIGHT)).to_contain_text("passes")
        expect(tab.add_cell().run("import statistics\nstatistics.mean([1, 3])")).to_have_text("2")
        handed_in = nbformat.reads(tab.download(tab.menu("Download notebook"))[1].decode(), 4)
        original = nbformat.read(line.folder / "notebooks" / "01_overlap.ipynb", 4)
        assert handed_in.cells[:4] == original.cells[:4] and "image/png" in str(original.cells[:4])
        tab.page.goto(f"{line.url}search.html?q=tunneling")
        expect(tab.page.locator("#found li").first).to_contain_text("Tunneling")
        expect(tab.goto(line.url).tally("01_overlap")).to_contain_text("1 of 3")


def test_a_rebuilt_site_comes_on_the_next_visit_whole_and_with_the_work(context, tmp_path):
    def build(version, folder):
        (tmp_path / "version.py").write_text(f"NUMBER = {version}")
        say = f"print('page', {version}, 'files', version.NUMBER)"
        cells = {"say": f"import version\nfrom lessons_lib import check\n{say}", "area": STUB}
        build_site(folder, [str(write_lesson(tmp_path / "lesson.ipynb", cells))])

    def expect_version(version):
        tab.live()
        expect(tab.cell("say").output).to_have_text(f"page {version} files {version}")
        expect(tab.cell("area").output).to_contain_text("passes")

    need_node()
    build(1, site := tmp_path / "site")
    build(2, newer := tmp_path / "newer")
    with line_to(site) as line:
        tab = saved_visit(context, url := f"{line.url}lesson.html")
        tab.cell("area").run(RIGHT)

        shutil.copy(newer / "service_worker.js", site)  # an upload that has only begun
        assert tab.page.evaluate(NEXT_COPY) == "redundant"
        line.is_cut = True
        tab.goto(url)
        expect_version(1)

        build(2, site)
        line.is_cut = False
        tab.goto(url)
        expect_version(2)
        assert tab.page.evaluate(NEXT_COPY) == "installed"

        tab.page.close()
        line.is_cut = True
        tab = Visit(context.new_page())
        tab.page.wait_for_timeout(1000)  # for the new copy to take over
        tab.goto(url)
        expect_version(2)


def test_chromium_would_install_it(chromium_path, chromium, sites, small, tmp_path):
    browser = chromium.browser_type  # a private window never installs anything
    with browser.launch_persistent_context(
        tmp_path, executable_path=chromium_path, args=CHROMIUM_FLAGS
    ) as context:
        tab = saved_visit(context, small)
        tools = context.new_cdp_session(tab.page)
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        manifest = json.loads(tools.send("Page.getAppManifest")["data"])
        assert (sites.folder(small).parent / manifest["start_url"]).is_file()


def test_a_nearly_full_disk_is_left_to_the_readers_work(context, small):
    context.add_init_script("navigator.storage.estimate = async () => ({quota: 9e7, usage: 0})")
    tab = Visit(context.new_page())
    with tab.page.expect_request_finished(lambda it: it.url.endswith("rest.bin")):
        tab.goto(small).live()
    tab.page.wait_for_timeout(500)
    assert tab.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
