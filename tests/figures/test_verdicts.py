from lessons_lib import Pen
from lessons_lib.explorer.sheet import Text
from lessons_lib.figures.shared.scenery import LEFT_HALF, RIGHT_HALF
from lessons_lib.figures.shared.verdicts import compare, report_fault


def two_panels():
    pen = Pen(300)
    pen.view((0, 0, 9, 9), at=LEFT_HALF)
    pen.chart((0, 1), (0, 1), at=RIGHT_HALF)
    return pen


def crosses(pen):
    return [it for it in pen.finish().marks if isinstance(it, Text) and "✗" in it.words[0]]


def test_a_right_value_leaves_no_mark():
    pen = two_panels()
    assert compare(pen, [0.1 + 0.2], (0.3,), "it should be 0.3")
    assert (pen.said, crosses(pen)) == ([], [])


def test_each_fault_is_said_and_the_first_panel_gets_one_cross():
    pen = two_panels()
    assert not compare(pen, 1, 2, "it should be 2")
    report_fault(pen, "it goes through a wall", "Your path")
    assert pen.said == ["That is WRONG: it should be 2.", "Your path is WRONG: it goes through a wall."]
    (cross,) = crosses(pen)
    assert cross.places[0, 0] < pen.panels[0].place.right
