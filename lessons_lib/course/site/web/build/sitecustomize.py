"""The browser's Python runs this as it starts. It fetches the modules that were not sent at first."""

import gc
import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


class LaterModules:
    """It goes before Python's own finders, which find a module once its file is there."""

    fetch: Callable[[], bool]  # set by src/pyodide_start.js

    def __init__(self) -> None:
        self.names = set(Path(__file__).with_name("later_modules.txt").read_text().split())

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name in self.names:
            if not self.fetch():
                raise ImportError(f"{name} could not be fetched. Check your connection, and run this again.")
            self.names.clear()
            importlib.invalidate_caches()


sys.meta_path.insert(0, later_modules := LaterModules())
gc.disable()  # until the imports are done, since they make many objects and little rubbish
