"""Edit a cell's or a solution's code, however its lines are wrapped and whatever its comments say."""

import ast
import io
import re
import tokenize
from functools import cache

# Stand-ins for a pair of brackets that the code could do without.
OPEN, CLOSE = "\x01", "\x02"
GAP = rf"([\s{OPEN}{CLOSE}]*?)"
PATTERNS = {")": f"[){CLOSE}]", ",": rf"(?:,|(?=[)\]}}{CLOSE}]))"}  # a last comma may have been dropped


def contains(source: str, old: str) -> bool:
    return bool(_pattern(old).search(_marked(source)[0]))


def patched(source: str, old: str, new: str) -> str:
    """`source` with `new` for every `old`. Write both as if no statement were wrapped."""
    if not contains(source, old):
        raise LookupError(f"A test edits {old!r}, which is no longer in this code. Update it.\n\n{source}")
    text, partners = _marked(source)
    pieces = list(text)
    for match in _pattern(old).finditer(text):
        pieces[match.start() : match.end()] = [new] + [""] * (len(match[0]) - 1)
        gaps = set(range(1, match.re.groups + 1)) - set(match.re.groupindex.values())
        skipped = [at for gap in gaps for at in range(*match.span(gap))]
        for partner in (partners[at] for at in skipped if at in partners):
            if partner not in range(*match.span()):
                pieces[partner] = ""
    return "".join(pieces).replace(OPEN, "(").replace(CLOSE, ")")


def _pattern(old: str) -> re.Pattern[str]:
    """Space at either end of `old` counts. Between its words and signs, space and spare brackets do not."""
    before, code, after = old.partition(old.strip())
    parts, opened = [], []
    for number, part in enumerate(re.findall(r"\w+|\S", code)):
        if part == "(":
            opened.append(name := f"spare{number}")
            parts.append(rf"(?:\(|(?P<{name}>{OPEN}))")
        elif part == ")" and opened:
            parts.append(rf"(?({opened.pop()}){CLOSE}|\))")  # the same kind as the one that it closes
        else:
            parts.append(PATTERNS.get(part, re.escape(part)))
    return re.compile(f"{before}({OPEN}*?)" * bool(before) + GAP.join(parts) + f"({CLOSE}*?){after}")


@cache
def _marked(source: str) -> tuple[str, dict[int, int]]:
    """The code unwrapped, with stand-ins for its spare brackets, and where each one's partner is."""
    text, meaning = _unwrapped(source), ast.dump(ast.parse(source))

    def is_spare(*places: int) -> bool:
        try:
            return ast.dump(ast.parse("".join(c for at, c in enumerate(text) if at not in places))) == meaning
        except SyntaxError:
            return False

    for comma in reversed([it.start() for it in re.finditer(r",[)\]}]", text)]):
        if is_spare(comma):
            text = text[:comma] + text[comma + 1 :]
    pieces, partners, opened = list(text), {}, []
    for at, token in _tokens(text):
        if token.exact_type == tokenize.LPAR:
            opened.append(at)
        elif token.exact_type == tokenize.RPAR:
            start = opened.pop()
            if not text[start - 1 : start].isalnum() and is_spare(start, at):  # a call's are never spare
                pieces[start], pieces[at] = OPEN, CLOSE
                partners |= {start: at, at: start}
    return "".join(pieces), partners


def _unwrapped(source: str) -> str:
    """The code with each statement on one line, and no comments or empty lines."""
    text, end = "", 0
    for at, token in _tokens(source):
        if token.type == tokenize.NEWLINE:
            text += "\n"
        elif token.string and token.type not in (tokenize.COMMENT, tokenize.NL, tokenize.INDENT):
            gap = source[end:at]
            if not text or text.endswith("\n"):
                gap = gap.rpartition("\n")[2]
            elif "\n" in gap:
                gap = "" if text[-1] in "([{" or token.string in ")]}." else " "
            text, end = text + gap + token.string, at + len(token.string)
    return text


def _tokens(source: str) -> list[tuple[int, tokenize.TokenInfo]]:
    """Each token, with the index at which it starts."""
    lines = [0, *(it.end() for it in re.finditer("\n", source)), len(source)]
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return [(lines[token.start[0] - 1] + token.start[1], token) for token in tokens]
