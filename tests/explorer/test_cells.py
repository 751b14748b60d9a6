"""An explorer belongs to its cell. A stand-in for the kernel says which cell is running."""

import gc
import uuid
import weakref
from types import SimpleNamespace

import pytest
from ipywidgets.widgets.widget import _instances as live_widgets

from lessons_lib import Choice, Paint, Slider, Steps, explore
from lessons_lib.explorer import explorer as explorers
from lessons_lib.explorer.notebook import NOTEBOOK_HOST, bundle, cells
from tests.explorer.figures import ROOM


@pytest.fixture
def begin(monkeypatch):
    request = {}
    shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))
    monkeypatch.setattr(cells, "get_ipython", lambda: shell)
    monkeypatch.setattr(explorers, "current_host", lambda: NOTEBOOK_HOST)
    monkeypatch.setattr(cells, "_runs", {})
    return lambda cell: request.update(
        metadata={"cellId": cell}, header={"msg_id": uuid.uuid4().hex, "msg_type": "execute_request"}
    )


def sliders(a, b, high=9):
    return explore(lambda pen, a, b: None, {"a": Slider("A", a, 0, high), "b": Slider("B", b, 0, high)})


def test_moved_values_are_kept_unless_their_default_changed_or_they_no_longer_fit(begin):
    begin("cell")
    sliders(1, 1).values = {"a": 7, "b": 8}
    begin("cell")
    assert sliders(1, 2).values == {"a": 7, "b": 2}
    begin("cell")
    assert sliders(1, 2, high=5).values == {"a": 1, "b": 2}


def test_another_cell_and_a_second_explorer_in_the_cell_keep_their_own(begin):
    begin("cell")
    sliders(1, 1)
    sliders(1, 1).values = {"a": 7}
    begin("other")
    assert sliders(1, 1).values["a"] == 1
    begin("cell")
    assert [sliders(1, 1).values["a"] for _ in range(2)] == [1, 7]


def test_running_again_leaves_no_widgets_or_explorers_behind(begin):
    controls = {"way": Choice("Way", "ab"), "level": Paint(ROOM), "step": Steps(), "n": Slider("N", 1, 0, 2)}
    counts, made = [], []
    for _ in range(4):
        begin("cell")
        explorer = explore(lambda pen, **values: pen.axes, controls, presets={"Two": {"n": 2}})
        bundle(explorer)
        counts.append(len(live_widgets))
        made.append(weakref.ref(explorer))
    gc.collect()
    assert len(set(counts)) == 1
    assert [ref() for ref in made] == [None, None, None, explorer]
