"""Remember which notebook cell made an explorer, so that running the cell again can replace it."""

from dataclasses import dataclass, field
from typing import Any

from IPython.core.getipython import get_ipython

from lessons_lib.explorer.host import Owned


@dataclass
class _Run:
    request: str
    before: list[Any]
    made: list[Any] = field(default_factory=list)


_runs: dict[str, _Run] = {}


def claim(owned: Owned) -> Owned | None:
    """Give `owned` to the running cell. Returns what stood in its place when the cell last ran."""
    run = begin_run()
    if run is None:
        return None
    run.made.append(owned)
    earlier = run.before.pop(0) if run.before else None
    return earlier if isinstance(earlier, type(owned)) else None


def begin_run() -> _Run | None:
    """Close what the running cell made last time, unless that is done already."""
    request = _request()
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    if not cell:
        return None
    run = _runs.get(cell)
    if run is None or run.request != request["header"]["msg_id"]:
        run = _runs[cell] = _Run(request["header"]["msg_id"], run.made if run else [])
        for old in run.before:
            old.close()
    return run


def sources() -> list[str]:
    history = getattr(get_ipython(), "history_manager", None)
    return list(history.input_hist_raw) if history else []


def _request() -> dict[str, Any]:
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent() if kernel else {}
