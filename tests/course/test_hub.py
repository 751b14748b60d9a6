"""The class server of docs/class-server.md, on loopback, with accounts that last as long as the test."""

import json
import secrets
import shutil
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
import requests
import websocket

from tests.course.installing import ROOT, copy_source, install, run
from tests.course.server import OFFLINE, free_port
from tests.optional import only_with

pytestmark = only_with("LESSONS_HUB", "it needs root, and makes and removes Linux accounts")
PREFIX = f"tmp-sas-{secrets.token_hex(2)}"
ANA, BEN, OUTSIDER, BLANK = (f"{PREFIX}-{name}" for name in ("ana", "ben", "out", "blank"))
PASSWORDS = {name: secrets.token_urlsafe() for name in (ANA, BEN, OUTSIDER)}
SECONDS = 180


@pytest.fixture(scope="module")
def machine():
    """Not under pytest's own folder, which only root may enter."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hub-", dir="/tmp")))
        folder.chmod(0o755)
        run("/usr/bin/python3", "-m", "venv", folder / "env")
        install(folder / "env/bin", f"{copy_source(folder / 'source')}[hub]")
        run("groupadd", PREFIX)
        stack.callback(run, "groupdel", PREFIX)
        for name in ANA, BEN, OUTSIDER, BLANK:
            group = [] if name == OUTSIDER else ["--groups", PREFIX]
            run("useradd", "--create-home", "--home-dir", folder / name, *group, name)
            stack.callback(run, "userdel", "--force", name)
            (folder / name).chmod(0o755)  # as many systems leave it
        run("chpasswd", input="".join(f"{name}:{word}\n" for name, word in PASSWORDS.items()))
        run("passwd", "--delete", BLANK)
        yield folder


@pytest.fixture(scope="module")
def hub(machine):
    """The recipe as it is shipped, but for its ports and the name of its group."""
    assert shutil.which("configurable-http-proxy"), (
        "install configurable-http-proxy, as docs/class-server.md says"
    )
    url, state = f"http://127.0.0.1:{free_port()}", machine / "state"
    state.mkdir()
    recipe = (ROOT / "jupyter/jupyterhub_config.py").read_text()
    (state / "jupyterhub_config.py").write_text(
        recipe.replace("http://127.0.0.1:8000", url).replace('{"students"}', repr({PREFIX}))
        + f"c.JupyterHub.hub_port = {free_port()}\n"
        + f"c.ConfigurableHTTPProxy.api_url = 'http://127.0.0.1:{free_port()}'\n"
        + f"c.Spawner.args = [*c.Spawner.args, *{OFFLINE}]\n"
    )
    with (state / "log").open("w") as log:
        process = subprocess.Popen([machine / "env/bin/jupyterhub"], cwd=state, stdout=log, stderr=log)
    try:
        wait_until(lambda: process.poll() is not None or Student(url).get("/hub/login").ok)
        assert process.poll() is None, (state / "log").read_text()
        yield url
    finally:
        process.terminate()
        process.wait(SECONDS)
        print((state / "log").read_text()[-6000:])


def wait_until(ready):
    deadline = time.monotonic() + SECONDS
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if ready():
                return
        time.sleep(0.3)
    raise TimeoutError


class Student(requests.Session):
    def __init__(self, url, name=""):
        super().__init__()
        self.url, self.name, self.trust_env = url, name, False

    def request(self, method, url, **options):
        return super().request(method, self.url + url, timeout=SECONDS, **options)

    def sign_in(self, password):
        self.get("/hub/login")
        form = {"username": self.name, "password": password, "_xsrf": self.cookies["_xsrf"]}
        return self.post("/hub/login", data=form, allow_redirects=False).status_code == 302

    def start(self):
        self.get("/hub/spawn")
        wait_until(lambda: f"/user/{self.name}/lab" in self.get(f"/hub/spawn-pending/{self.name}").url)
        self.headers["X-XSRFToken"] = self.cookies.get("_xsrf", path=f"/user/{self.name}/")
        return self

    def api(self, method, path, **options):
        response = self.request(method, f"/user/{self.name}/api/{path}", **options)
        response.raise_for_status()
        return response.json()

    def run_cell(self, code):
        """What the cell prints, or the name of its error."""
        kernel = self.api("POST", "kernels", json={})["id"]
        path = f"/user/{self.name}/api/kernels/{kernel}/channels"
        cookies = self.prepare_request(requests.Request("GET", self.url + path)).headers["Cookie"]
        header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "session": "s", "version": "5.3"}
        request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        address = self.url.replace("http", "ws") + path
        options = {"cookie": cookies, "header": {"X-XSRFToken": self.headers["X-XSRFToken"]}}
        with closing(websocket.create_connection(address, SECONDS, **options)) as line:
            line.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
            while True:
                if isinstance(message := line.recv(), str):
                    content = json.loads(message)["content"]
                    if said := content.get("ename") or (content.get("name") == "stdout" and content["text"]):
                        return said.strip()


@pytest.fixture(scope="module")
def students(hub):
    pair = Student(hub, ANA), Student(hub, BEN)
    assert all(student.sign_in(PASSWORDS[student.name]) for student in pair)
    return [student.start() for student in pair]


@pytest.mark.parametrize(
    ("name", "password"),
    [(ANA, ""), (ANA, PASSWORDS[BEN]), (OUTSIDER, PASSWORDS[OUTSIDER]), (BLANK, ""), (BLANK, "anything")],
    ids=["no password", "wrong password", "not in the class", "account without one", "and one made up"],
)
def test_only_a_student_with_their_password_gets_in(hub, name, password):
    assert not Student(hub, name).sign_in(password)


def test_each_student_gets_a_handout_of_their_own_and_draws_a_figure(students, machine):
    ana, ben = students
    lesson = ana.api("GET", "contents/04_slabs.ipynb")
    tags = {tag for cell in lesson["content"]["cells"] for tag in cell["metadata"].get("tags", [])}
    assert tags == {"exercise", "hint", "slow"}
    lesson["content"]["cells"][0]["source"] = "Ana was here"
    ana.api("PUT", "contents/04_slabs.ipynb", json={"type": "notebook", "content": lesson["content"]})
    assert "Ana was here" in str(ana.api("GET", "contents/04_slabs.ipynb"))
    assert "Ana was here" not in str(ben.api("GET", "contents/04_slabs.ipynb"))
    code = (
        "import os; from lessons_lib.figures import slabs; from lessons_lib.explorer.notebook import bundle; "
        "bundle(slabs.one_axis()); print(os.getuid())"
    )
    for student in students:
        assert student.run_cell(code) == str((machine / student.name).stat().st_uid)


def test_a_student_cannot_read_anothers_files_or_the_hubs(students, hub, machine):
    ana, ben = students
    reading = "print(len(open({!r}).read()) > 0)".format
    lesson = str(machine / ANA / "sweep-and-search/04_slabs.ipynb")
    assert ana.run_cell(reading(lesson)) == "True"
    assert ben.run_cell(reading(lesson)) == "PermissionError"
    assert ben.run_cell(reading(str(machine / "state/jupyterhub.sqlite"))) == "PermissionError"
    for visitor in ben, Student(hub):
        assert visitor.get(f"/user/{ANA}/api/contents/04_slabs.ipynb").status_code == 403


def test_a_kernel_listens_inside_its_students_closed_home(students, machine):
    code = "import ipykernel; print(ipykernel.get_connection_info(unpack=True)['ip'])"
    assert Path(students[0].run_cell(code)).is_relative_to(machine / ANA)
    assert (machine / ANA).stat().st_mode & 0o077 == 0
