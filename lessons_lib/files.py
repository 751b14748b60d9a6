"""Where the course's files are, and the one way in which it writes a file."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import Literal


def course_folder(name: Literal["notebooks", "data", "docs"]) -> Path:
    """A wheel has these folders inside the package; a checkout has them beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name


def course_file(kind: Literal["level", "board"], name: str) -> Path:
    """One of the files in data/levels or data/boards, by its name without ".txt"."""
    files = {path.stem: path for path in sorted((course_folder("data") / f"{kind}s").glob("*.txt"))}
    if name not in files:
        raise ValueError(f"There is no {kind} {name!r}. Choose from: {', '.join(files)}")
    return files[name]


def write_whole(path: str | os.PathLike[str], content: bytes, *, overwrite: bool) -> None:
    """Write all of `content` or nothing: a full disk or Ctrl+C leaves the old file as it was.

    A name that is taken raises FileExistsError, unless `overwrite`. A link is written through, a file keeps
    its permissions, and a read-only file is refused.
    """
    path = Path(path)
    try:
        if not overwrite:
            _refuse_if_taken(path)
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device must not be replaced, and a folder refuses
        else:
            _write_by_draft(Path(os.path.realpath(path)), content, overwrite)
    except OSError as error:  # name the file that was asked for, not its draft
        raise OSError(error.errno, error.strerror, str(path)) from None


def _write_by_draft(path: Path, content: bytes, overwrite: bool) -> None:
    old = path.stat() if os.path.lexists(path) else None
    if old and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".draft-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            if old:
                _copy_permissions(old, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # some disks admit only now that they are full
        if overwrite:
            draft.replace(path)
        else:
            _take_free_name(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    """As far as this user and this disk allow: a memory stick has neither owners nor modes."""
    for user, group in (-1, old.st_gid), (old.st_uid, -1):
        with suppress(OSError, AttributeError):
            os.chown(draft, user, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _take_free_name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, this spares a file that has only just appeared
    except (OSError, AttributeError):  # Pyodide and memory sticks have no hard links
        _refuse_if_taken(path)
        draft.rename(path)


def _refuse_if_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
