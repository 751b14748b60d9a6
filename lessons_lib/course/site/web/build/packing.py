"""Run by Pyodide under Node.js, for packing.js. It writes the archives that src/archives.js unpacks."""

import importlib.util
import io
import py_compile
import re
import shutil
import sys
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path

STANDARD, PACKAGES = "/lib/python3.14", "/lib/python3.14/site-packages"
UNUSED = re.compile(r"(^|/)(tests|f2py|include|_examples|_pyinstaller)/|_tests\.|\.(pyi|pxd|a|ini|pc)$|/$")
LICENCE = re.compile(r"\.dist-info/licenses/.*[^/]$")
MODULE = re.compile(rf"(?:{PACKAGES}|{STANDARD})/([\w/-]+?)(?:/__init__)?(?:\.pyc|\.[\w-]+\.so)")
LEVEL = 19  # of zstd's compression


def pack_runtime() -> None:
    """Split Python and its packages into what the lessons import, and the rest."""
    wheels = sorted(Path("wheels").iterdir())
    files = _compiled(Path("node_modules/pyodide/python_stdlib.zip"), STANDARD)
    for wheel in wheels:
        files |= _compiled(wheel, PACKAGES)
        shutil.unpack_archive(wheel, PACKAGES, "zip")
    importlib.invalidate_caches()
    for name in re.sub("#.*", "", Path("build/first_modules.txt").read_text()).split():
        importlib.import_module(name)
    modules = {path: found[1].replace("/", ".") for path in files if (found := MODULE.fullmatch(path))}
    later = {path: name for path, name in modules.items() if name not in sys.modules}
    first = {path: content for path, content in files.items() if path not in later}
    first[f"{STANDARD}/later_modules.txt"] = " ".join(later.values()).encode()
    first[f"{STANDARD}/sitecustomize.py"] = Path("build/sitecustomize.py").read_bytes()
    Path("out/python.bin").write_bytes(_archive(first))
    Path("out/rest.bin").write_bytes(_archive({path: files[path] for path in later}))
    Path("wheel-licences.txt").write_text("\n\n\n".join(text for it in wheels for text in _licences(it)))


def pack_library() -> None:
    files = _compiled(Path("library.zip"), PACKAGES, keep_sources=True)
    Path("out/library.bin").write_bytes(_archive(files))


def _compiled(source: Path, place: str, *, keep_sources: bool = False) -> dict[str, bytes]:
    """A zip's files by their paths in the browser, with bytecode for its modules."""
    files = {}
    with zipfile.ZipFile(source) as archive:
        for name in archive.namelist():
            path, content = f"{place}/{name}", archive.read(name)
            if UNUSED.search(name) or LICENCE.search(name):
                continue
            if keep_sources or not name.endswith(".py"):
                files[path] = content
            if name.endswith(".py"):
                compiled = importlib.util.cache_from_source(path) if keep_sources else f"{path}c"
                files[compiled] = _bytecode(content, path)
    return files


def _bytecode(source: bytes, name: str) -> bytes:
    Path("/tmp/module.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with warnings.catch_warnings(action="ignore"):
        py_compile.compile("/tmp/module.py", "/tmp/module.pyc", name, True, invalidation_mode=unchecked)
    return Path("/tmp/module.pyc").read_bytes()


def _archive(files: Mapping[str, bytes]) -> bytes:
    """A zip that is compressed as a whole, which makes it a quarter smaller than one of compressed files."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path.lstrip("/")), content)
    zstd = importlib.import_module("compression.zstd")  # new in Python 3.14
    return bytes(zstd.compress(packed.getvalue(), LEVEL))


def _licences(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        names = filter(LICENCE.search, archive.namelist())
        return [f"{name}\n\n{archive.read(name).decode(errors='replace')}" for name in names]
