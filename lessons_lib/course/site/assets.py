"""What every page of the site shares: Python, the library, the page's own program, and their licences."""

import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from lessons_lib.course.errors import CourseError

WEB = Path(__file__).with_name("web")
LIBRARY = Path(__file__).parents[2]
OLDEST_NODE = 20
FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
NEEDED_TO_START = re.compile(r"/(pyodide|python|library|work)[.-]")
NOT_IN_THE_BROWSER = ("course/", "notebooks/", "data/", "docs/", "explorer/notebook/", "explorer/browser/")


@dataclass(frozen=True)
class Assets:
    files: dict[str, bytes]  # by their paths in the site
    addresses: dict[str, str]  # of those that a page names
    service_worker: bytes = b""  # its program, which still needs the list of the site's files

    @property
    def bytes_to_start(self) -> int:
        """How much a page must download before Python can start."""
        return sum(len(content) for name, content in self.files.items() if NEEDED_TO_START.search(name))


def build_assets(data: Mapping[str, bytes], work: Mapping[str, bytes]) -> Assets:
    """`data` is for the library to read, and `work` is the folder in which the reader's code runs.

    A file's name changes with its content, so a browser never mixes an old site with a new one.
    """
    runtime = _cached("runtime", _contents(WEB, "package*.json", "wheels.txt", "build/*"), _build_runtime)
    library = _library_files(data)
    sources = (
        library
        | _contents(WEB, "src/*", "licences/*")
        | _contents(LIBRARY, "explorer/browser/*", "explorer/font/*")
    )
    sources["runtime"] = runtime.name.encode()
    app = _cached("app", sources, lambda folder: _build_app(folder, runtime, library))
    files = {f"assets/{runtime.name}/{name}": it for name, it in _contents(runtime / "out", "*").items()}
    addresses = {"runtime": f"assets/{runtime.name}/"}
    parts = _contents(app / "out", "*") | {"work.zip": _zipped(work)}
    service_worker = parts.pop("service_worker.js")
    for name, content in parts.items():
        stem, ending = name.split(".")
        addresses[name] = f"assets/{stem}-{_digest({name: content})}.{ending}"
        files[addresses[name]] = content
    return Assets(files, addresses, service_worker)


def find_node() -> tuple[str, str]:
    node, npm = shutil.which("node"), shutil.which("npm")
    how = f"Install Node.js {OLDEST_NODE} or newer from https://nodejs.org. `lessons export` needs none"
    if not (node and npm):
        raise CourseError(f"building the site needs Node.js and its npm, and they were not found. {how}")
    version = _run([node, "--version"], Path(), "Node.js did not start").strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise CourseError(f"Node.js {version} is too old to build the site. {how}")
    return node, npm


def _build_runtime(folder: Path) -> None:
    print("Fetching Pyodide, numpy and the editor. This needs the network, once.", flush=True)
    node, npm = find_node()
    for name in "package.json", "package-lock.json":
        shutil.copyfile(WEB / name, folder / name)
    shutil.copytree(WEB / "build", folder / "build")
    _run([npm, "ci", "--no-audit", "--no-fund", "--ignore-scripts"], folder, "npm could not fetch the tools")
    wheels = ["download", "--no-deps", "--dest=wheels", *FOR_PYODIDE, "-r", str(WEB / "wheels.txt")]
    _run([sys.executable, "-m", "pip", *wheels], folder, "pip could not fetch numpy for the browser")
    _run([node, "build/runtime.js"], folder, "Python could not be prepared for the browser")


def _build_app(folder: Path, runtime: Path, library: Mapping[str, bytes]) -> None:
    print("Compiling the library and the page.", flush=True)
    (folder / "library.zip").write_bytes(_zipped(library))
    command = [find_node()[0], str(runtime / "build" / "app.js"), str(WEB), str(LIBRARY / "explorer")]
    _run(command, folder, "the page's program could not be built")


def _library_files(data: Mapping[str, bytes]) -> dict[str, bytes]:
    own = _contents(LIBRARY, "**/*.py", "explorer/font/*.json")
    files = {name: content for name, content in own.items() if not name.startswith(NOT_IN_THE_BROWSER)}
    files |= data
    return {f"lessons_lib/{name}": content for name, content in files.items()}


def _cached(kind: str, sources: Mapping[str, bytes], build: Callable[[Path], None]) -> Path:
    """The folder that `build` makes from these sources. It appears whole or not at all."""
    cache = Path(os.environ.get("LESSONS_CACHE") or user_cache_path("sweep-and-search")).resolve()
    folder = cache / f"{kind}-{_digest(sources)}"
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            build(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # if it is, another build got there first
                    raise
    return folder


def _run(command: Sequence[str], folder: Path, failure: str) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise CourseError(f"{failure}:\n{(done.stderr or done.stdout).strip()[-2000:]}")
    return done.stdout


def _contents(folder: Path, *patterns: str) -> dict[str, bytes]:
    paths: Iterable[Path] = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.is_file()}


def _digest(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]


def _zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # with no date
    return packed.getvalue()
