"""Trials for a new Python that lacks some packages, as one in a web page does. See test_bare_python.py."""

import json
import re
import sys
import threading
from pathlib import Path
from unittest.mock import patch

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
DRAWING, JUPYTER = ["matplotlib", "PIL"], ["IPython", "ipywidgets", "anywidget", "traitlets"]


def do_without(packages):
    sys.modules.update(dict.fromkeys(packages))


def no_thread(self):
    raise RuntimeError("can't start new thread")


def every_notebook():
    do_without(DRAWING + JUPYTER)
    threading.Thread.start = no_thread
    from lessons_lib.explorer import Explorer

    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        cells, names = json.loads(path.read_text(encoding="utf-8"))["cells"], {"__name__": "__main__"}
        with patch.object(Explorer, "__init__", autospec=True, side_effect=Explorer.__init__) as made:
            for source in ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"):
                exec(
                    re.sub(
                        r"^(import matplotlib|figure, axes = plt|plt\.).*|^ *axes\.",
                        _idle,
                        source,
                        flags=re.M,
                    ),
                    names,
                )
        assert made.called, path.name
        for call in made.call_args_list:
            use(call.args[0])
        print("drew", path.stem)


def _idle(line):
    """The playground plots with pyplot. Those lines talk to a mock instead."""
    return "from unittest.mock import Mock; axes = Mock()" if line[1] else line[0]


def use(figure):
    frames = [figure.packed()]
    for preset in list(figure.presets)[-1:]:
        figure.show_preset(preset)
        frames.append(figure.packed())
    if hasattr(figure, "advance"):
        figure.reset()
        figure.act([{"do": "row", "periods": [{"seconds": 0.2, "keys": ["right"], "pointer": None}]}])
        frames.append(figure.packed())
        assert figure.steps or frames[-1]["row"]["over"], figure
    for frame in frames:
        assert frame["caption"] and not frame["error"] and json.loads(frame["picture"]["marks"]), frame


def endless(speed, frame_rate):
    while True:
        pass


def answers():
    from lessons_lib import check
    from lessons_lib.exercises import grading

    grading.SECONDS_A_CASE = 0.1  # or the endless answer takes most of the trial
    right, wrong, stopped = (
        check(it, "step_length") for it in (lambda a, b: a / b, lambda a, b: a * b, endless)
    )
    assert (right.status, wrong.status) == ("passed", "wrong")
    assert "stopped" in stopped.message
    return wrong


def plain_python():
    do_without(DRAWING + JUPYTER)
    threading.Thread.start = no_thread
    from lessons_lib import explore

    answers()
    for color in "red", "#F00", (1, 0, 0), [1, 0, 0, 1]:
        figure = explore(lambda pen, color=color: pen.dot((0, 0), color=color))
        assert "#ff0000" in figure.packed()["picture"]["marks"]


def ipython():
    do_without(DRAWING)
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    drawing = answers().figure
    from lessons_lib.explorer.notebook import bundle
    from lessons_lib.explorer.notebook.dashboard import dashboard_of

    channel = dashboard_of(drawing).channel
    assert "with your answer" in channel.shown["caption"]
    assert "image/png" not in bundle(drawing)[0]
    with patch.object(channel, "send") as send:
        channel._handle_custom_msg({"id": "1", "actions": [{"do": "save", "kind": "png"}]}, [])
    assert "needs matplotlib" in send.call_args.args[0]["note"]


if __name__ == "__main__":
    globals()[sys.argv[1]]()
