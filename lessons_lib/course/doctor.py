"""`lessons doctor`: find the usual causes of a missing figure, and say how to fix each."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lessons_lib.course.errors import CourseError


def as_command(program: str, windows: bool) -> str:
    """PowerShell takes a quoted path for mere text, unless & comes first."""
    if not windows:
        return shlex.quote(program)
    if re.fullmatch(r"[\w:\\/.~-]+", program):
        return program
    escaped = re.sub(r"([$`])", r"`\1", program)
    return f'& "{escaped}"'


PYTHON = as_command(sys.executable, windows=os.name == "nt")
# The name in JupyterLab, the package that brings it, and what is lost without it.
EXTENSIONS = [
    ("@jupyter-widgets/jupyterlab-manager", "jupyterlab_widgets", "figures stay still pictures"),
    ("anywidget", "anywidget", "figures show controls and no picture"),
    ("@deathbeds/jupyterlab-deck", "jupyterlab-deck", "slides cannot be presented"),
    ("@deathbeds/jupyterlab-fonts", "jupyterlab-fonts", "slides cannot be presented"),
]
DRAW_A_FIGURE = (
    "import ipykernel; from lessons_lib import Slider, explore; "
    "from lessons_lib.explorer.notebook import bundle; "
    "bundle(explore(lambda pen, x: pen.view((0, 0, 9, 9)), {'x': Slider('x', 1, 0, 9)}))"
)
SECONDS = 120


@dataclass(frozen=True)
class Finding:
    words: str
    fix: str = ""  # empty if all is well
    serious: bool = True


def examine() -> None:
    print(f"Python {sys.version.split()[0]} at {sys.executable}", flush=True)
    problems = 0
    for check in check_packages, check_kernel, check_extensions, check_save_hook, check_path:
        try:
            findings = list(check())
        except ImportError as error:
            findings = [Finding(f"{error}.", _reinstall((error.name or "jupyterlab").partition(".")[0]))]
        for finding in findings:
            label = "ok" if not finding.fix else "PROBLEM" if finding.serious else "note"
            print(f"{label:8}{finding.words}", flush=True)
            if finding.fix:
                print(f"{'':8}To fix it: {finding.fix}", flush=True)
            if PYTHON.startswith("&") and PYTHON in finding.fix:
                print(f"{'':8}That is for PowerShell. In Command Prompt, leave out the &.", flush=True)
            problems += label == "PROBLEM"
    if problems:
        raise CourseError(f"problems found: {problems}. Mend them, then stop JupyterLab and start it again")
    print("No problem found. If a figure is still missing, reload the page and choose Run > Run All Cells.")


def check_packages() -> Iterator[Finding]:
    if failure := _try_drawing(sys.executable, {}):
        missing = failure.partition("No module named ")[2].strip("'").partition(".")[0]
        fix = _reinstall({"PIL": "pillow"}.get(missing, missing)) if missing else "install the course again"
        yield Finding(f"This Python cannot draw a figure: {failure}", fix)
    else:
        yield Finding("This Python draws a figure.")


def check_kernel() -> Iterator[Finding]:
    """The lessons ask for the kernel called python3, and any Python may have claimed that name."""
    from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel

    fix = f"{PYTHON} -m ipykernel install --sys-prefix"
    try:
        spec = KernelSpecManager().get_kernel_spec("python3")
        program = spec.argv[0]
    except (NoSuchKernel, ValueError, IndexError):
        yield Finding("There is no working kernel called python3.", fix)
        return
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    if program in ("python", "python3", version, sys.executable):  # Jupyter reads these as its own Python
        yield Finding("The kernel python3 is this Python.")
    elif failure := _try_drawing(program, spec.env):
        if not Path(spec.resource_dir).is_relative_to(sys.prefix):
            fix = f"run {fix} and start with `lessons`, or move {spec.resource_dir} away"
        yield Finding(f"The kernel python3 is another Python, {program}, which fails: {failure}", fix)
    else:
        yield Finding(f"The kernel python3 is {program}, which draws a figure.")


def check_extensions() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_page_config

    config = get_page_config(jupyter_path("labextensions"), str(Path(get_app_dir(), "settings")))
    present = {extension["name"] for extension in config["federated_extensions"]}
    disabled = config.get("disabledExtensions", [])
    for name, package, loss in EXTENSIONS:
        if name not in present:
            yield Finding(f"JupyterLab lacks the extension {name}, so {loss}.", _reinstall(package))
        elif off := [plugin for plugin in disabled if plugin.partition(":")[0] == name]:
            fix = f"{PYTHON} -m jupyter labextension enable {off[0]}"
            yield Finding(f"The extension {off[0]} is turned off, so {loss}.", fix)
        else:
            yield Finding(f"JupyterLab has the extension {name}.")


def check_save_hook() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_config_path
    from jupyter_server.extension.config import ExtensionConfigManager

    hook = "lessons_lib.course.save_hook"
    if ExtensionConfigManager(read_config_path=jupyter_config_path()).get_jpserver_extensions().get(hook):
        yield Finding("Saved notebooks keep their pictures.")
    else:
        words = 'The save hook is off, so a reopened notebook says "model not found" until it is run.'
        yield Finding(words, f"{PYTHON} -m jupyter server extension enable --sys-prefix {hook}", False)


def check_path() -> Iterator[Finding]:
    found = shutil.which("jupyter-lab")
    if found and Path(found).parent.resolve() != Path(sysconfig.get_path("scripts")).resolve():
        words = f"Typing `jupyter lab` starts {found}, which may have neither the course nor its widgets."
        yield Finding(words, f"start with {PYTHON} -m lessons_lib.course", False)


def _reinstall(package: str) -> str:
    return f"{PYTHON} -m pip install --force-reinstall --no-deps {package}"


def _try_drawing(python: str, variables: dict[str, str]) -> str:
    """Why `python` cannot draw a figure, if it cannot. It runs away from any checkout, as a kernel may."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            run = subprocess.run(
                [python, "-c", DRAW_A_FIGURE],
                cwd=folder,
                env=os.environ | variables,
                capture_output=True,
                timeout=SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return str(error)
    lines = run.stderr.decode(errors="replace").strip().splitlines()
    return "" if run.returncode == 0 else (lines or [f"exit status {run.returncode}"])[-1]
