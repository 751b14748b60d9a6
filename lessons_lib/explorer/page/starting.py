"""Turn this Python into a lesson page's."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path

from lessons_lib.explorer import host
from lessons_lib.explorer.page import Page
from lessons_lib.explorer.page.absent import Absent
from lessons_lib.explorer.page.outputs import Tell
from lessons_lib.explorer.watchdog.call import Call


def start(folder: str, heartbeat: Callable[[], None], tell: Tell) -> Page:
    """`heartbeat` is called often while guarded code runs. If it stops, only ending the worker will help."""
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True
    sys.meta_path.insert(0, absent := Absent())
    Call.heartbeat = staticmethod(heartbeat)
    host.install(page := Page(Path(folder), absent, tell))
    gc.enable()  # the site's Python starts with it off
    return page
