"""A home folder and a Python environment for one kernel, so that an accident cannot change the teacher's."""

import os
import site
import sysconfig
import venv
from pathlib import Path

import matplotlib

HOMES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA")


def scratch_python(home: Path) -> tuple[str, dict[str, str]]:
    """A Python in `home`, and its environment variables. It imports our packages, and installs its own."""
    folder = home / ".venv"
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    ours = [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE) + site.getsitepackages()
    lines = [f"import site; site.addsitedir({it!a})\n" for it in ours]
    Path(paths["purelib"], "course.pth").write_text("".join(lines), "ascii")
    python = str(Path(paths["scripts"], "python.exe" if os.name == "nt" else "python"))
    kept = {name: it for name, it in os.environ.items() if not name.startswith(("XDG_", "PIP_", "CONDA"))}
    return python, kept | dict.fromkeys(HOMES, str(home)) | {
        "IPYTHONDIR": str(home / ".ipython"),
        "MPLCONFIGDIR": matplotlib.get_cachedir(),  # or each kernel would list the fonts again
        "PATH": os.pathsep.join([paths["scripts"], os.environ.get("PATH", "")]),
        "PIP_PYTHON": python,  # for `!pip`, which may be any pip on the path
        "VIRTUAL_ENV": str(folder),
    }
