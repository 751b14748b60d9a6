"""The host is whatever shows figures and results. Explorers and `check` reach a page only through it."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar


class Closable(Protocol):
    def close(self) -> None: ...


class View(Closable, Protocol):
    """What a host makes to show one explorer."""

    def refresh(self) -> None: ...


Owned = TypeVar("Owned", bound=Closable)


class Host:
    """Plain Python, which has only text. A host with a page overrides these."""

    has_page = False
    draws = True  # whether a figure is drawn when it is made. If not, that waits until someone asks

    def begin_run(self) -> None:
        """Close what the running cell made last time, unless that is done already."""

    def claim(self, owned: Owned) -> Owned | None:
        """Give `owned` to the running cell. Returns what stood in its place when the cell last ran."""
        return None

    def show(self, figure: Any) -> None:
        print(getattr(figure, "caption", figure))

    def show_verdict_figure(self, figure: Any) -> None:
        """Show a figure that is part of a verdict, and so is true only of the code that was checked."""
        self.show(figure)

    def say(self, text: str, html: str) -> None:
        print(text)

    def offer_file(self, name: str, make: Callable[[], bytes]) -> bool:
        """Offer a download, if the reader cannot reach Python's folder. Returns whether it did.

        `make` is called at each press of the button. The reader is shown what it prints or raises.
        """
        return False

    def stored_results(self) -> list[str]:
        """What `check` has said that may be in no saved notebook, oldest first."""
        return []

    def sources(self) -> list[str]:
        """The text of each cell that has been run, as it was typed, in the order of running."""
        return []

    def note_example(self, function: Callable[..., Any], arguments: Sequence[Any]) -> None:
        """What a learner's function is given, so that an editor can offer its parameters' attributes."""

    def progress_bar(self, total: int, label: str) -> Callable[[int], None]:
        return lambda done: None


_find_host: Callable[[], Host] = Host


def find_host_with(find: Callable[[], Host]) -> None:
    """Hosts import explorers, so an explorer cannot import them. It is told how to find one."""
    global _find_host
    _find_host = find


def install(host: Host) -> None:
    """For a host that cannot be detected, such as a web page."""
    find_host_with(lambda: host)


def current_host() -> Host:
    return _find_host()
