import ast

import pytest

from tests.notebooks.patching import patched

LAYOUTS = [
    "def f(a, b):\n    if a and b:\n        return max(a, b), (a + b) * 2\n    return (a,)",
    """
def f(
    a,
    b,
):
    # Never: return a and b
    if (
        (a)  # the first
        and b
    ):

        return (
            max(
                a,
                (b),
            ),
            (a + b) * 2,
        )
    return (
        a,
    )
""",
]


@pytest.mark.parametrize("source", LAYOUTS)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if a and b:", "if a:"),
        ("if a", "if not a"),
        (" and b", ""),
        ("b:\n        return max", "b:\n        return min"),
        ("return max(a, b), (a + b) * 2", "pass"),
        ("max(a, b)", "a"),
        ("* 2\n", "* 3\n"),
        ("a + b", "a - b"),
        ("    return (a,)", "    return a"),
    ],
)
def test_layout_comments_and_spare_brackets_do_not_matter(source, old, new):
    assert ast.dump(ast.parse(patched(source, old, new))) == ast.dump(ast.parse(LAYOUTS[0].replace(old, new)))


@pytest.mark.parametrize("old", ["a or b", "a + b * 2", "the first", "return a and b"])
def test_a_patch_that_no_longer_applies_says_so(old):
    with pytest.raises(LookupError, match="no longer in this code"):
        patched(LAYOUTS[1], old, "")
