"""Links to files beside a lesson, and the figure that its words are about."""

import pytest

from lessons_lib.course.links import addresses, change_links
from lessons_lib.course.pairing import Block, pair

UNTOUCHED = "[a](https://example.org) [b](#b) [c](mailto:c) `steps[0](x)`\n```\n[d](d.txt)\n```"


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("[the `a[0]` map]({}#top)", "the `a[0]` map"),
        ('[map]({} "A title")', "map"),
        ("[map](<{}>)", "map"),
        ('<a class="b" href="{}">map</a>', "map"),
        ("![map]({})", None),
        ('<img alt="" src="{}">', None),
        ("[map]: {}", None),
    ],
)
def test_each_form_of_link_is_found_changed_and_unlinked(form, words):
    text = f"{UNTOUCHED}\n{form.format('my%20map.png')}"
    assert addresses(text) == ["my map.png"]
    assert change_links(text, lambda it: f"../{it}") == f"{UNTOUCHED}\n{form.format('../my%20map.png')}"
    assert change_links(text, lambda _: None) == (f"{UNTOUCHED}\n{words}" if words else text)


def test_a_name_belongs_to_the_nearest_figure_that_has_exactly_that_name():
    first, second = Block(controls=frozenset({"Near", "Both"})), Block(controls=frozenset({"Far", "Both"}))
    words = Block(italics=["Far", "Both", "far", "Near"])
    after, before = pair([first, words, Block(is_heading=True), words, second])[1::2]
    assert (after.names, after.figure) == ({"Far": 4, "Both": 0, "Near": 0}, 0)
    assert (before.names, before.figure) == ({"Far": 4, "Both": 4, "Near": 0}, 4)
