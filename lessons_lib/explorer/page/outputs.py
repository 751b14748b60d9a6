"""What one run of a cell shows, as plain data. The page hears of printing and progress as they happen."""

import json
from collections.abc import Callable
from io import TextIOBase
from typing import Any

MOST_PRINTED = 20_000  # characters
MOST_OUTPUTS = 100
LINES_OF_AN_ENDLESS_LOOP = 8
LEFT_OUT = "\n(The rest is left out.)"

Tell = Callable[[str], None]  # sends news to the page, as JSON


class Outputs(TextIOBase):
    """It is the running cell's `sys.stdout` too."""

    def __init__(self, tell: Tell) -> None:
        self.items: list[dict[str, Any]] = []
        self._tell, self._printed = tell, 0

    def add(self, kind: str, **parts: Any) -> None:
        if len(self.items) < MOST_OUTPUTS or kind == "error":
            self.items.append({"kind": kind, **parts})

    def write(self, text: str) -> int:
        if text and (room := MOST_PRINTED - self._printed) >= 0:
            self._printed += len(text)
            kept = text if len(text) <= room else text[:room] + LEFT_OUT
            if not self.items or self.items[-1]["kind"] != "text":
                self.items.append({"kind": "text", "text": ""})
            self.items[-1]["text"] += kept
            self._tell(json.dumps({"printed": kept}))
        return len(text)

    def progress_bar(self, total: int, label: str) -> Callable[[int], None]:
        told = None

        def fill(done: int) -> None:
            nonlocal told
            if (percent := int(100 * done / total)) != told:
                told = percent
                self._tell(json.dumps({"bar": label, "percent": percent}))

        fill(0)
        return fill

    def keep_first_lines(self) -> None:
        """For code that had to be stopped, so that the reason is not buried under what it printed."""
        printed = "".join(it["text"] for it in self.items if it["kind"] == "text")
        start = "".join(printed[:1000].splitlines(keepends=True)[:LINES_OF_AN_ENDLESS_LOOP])
        text = start if start == printed else start.rstrip("\n") + LEFT_OUT
        self.items = [{"kind": "text", "text": text}] if text else []
