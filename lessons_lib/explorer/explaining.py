"""Say in a few lines what went wrong in a learner's code, and on which of their lines."""

import inspect
import linecache
import sys
import textwrap
import traceback
from itertools import pairwise

from lessons_lib.explorer.watchdog import AskedForInput, TookTooLong
from lessons_lib.explorer.watchdog.call import LIBRARIES, AskedToDebug
from lessons_lib.explorer.watchdog.stack import OutOfStack

NOT_THEIRS = (*LIBRARIES, "<string")
CURLY_ADVICE = "\nThis line has curly quotes, as a document makes them. Python needs straight ones: \" or '."


class UnusableAnswer(ValueError):
    """A learner's function ran to its end, but a figure cannot use what it returned."""

    def __init__(self, problem: str, function: object) -> None:
        code = getattr(function, "__code__", None)
        where = f", which begins at line {code.co_firstlineno} of its cell" if code else ""
        super().__init__(f"{problem}\nLook at {getattr(function, '__name__', 'your function')}{where}.")


def explain(error: BaseException) -> str:
    if isinstance(error, UnusableAnswer):
        return str(error)
    if isinstance(error, SyntaxError) and error.lineno:
        line = (error.text or linecache.getline(error.filename or "", error.lineno)).strip()
        advice = CURLY_ADVICE if set(line) & set("“”‘’") and "invalid character" in error.msg else ""
        where = f"At line {error.lineno} of its cell:\n    {line[:160]}"
        return f"{type(error).__name__}: {error.msg}{advice}\n{where}"
    return "\n".join(filter(None, [_what(error), _where(error), _helper_advice(error)]))


def _what(error: BaseException) -> str:
    if isinstance(error, TookTooLong):
        return "The code was still running after a few seconds, so it was stopped. Can each of its loops end?"
    if isinstance(error, AskedForInput):
        return "The code called `input`, but nobody can type an answer here. Use the function's arguments."
    if isinstance(error, AskedToDebug):
        how = "import `watch` from lessons_lib, and call `watch(function, its, arguments)`"
        return f"`breakpoint` cannot be used here. To step through a function, {how}."
    if isinstance(error, RecursionError):
        depth, whose = sys.getrecursionlimit(), "Python's"
        if isinstance(error, OutOfStack):
            depth, whose = round(len(list(traceback.walk_tb(error.__traceback__))), -1), "this browser's"
        return (
            f"The calls went about {depth:,} deep, which is {whose} limit. Does it "
            "reach a case that returns without another call? If it does, use a loop for an input this large."
        )
    if isinstance(error, MemoryError):
        return "The code asked for too much memory. Is a list or an array huge, or does one grow without end?"
    if isinstance(error, SystemExit):
        return "The code tried to exit Python. Use `return` to leave a function."
    said = traceback.format_exception_only(error)[0].strip()
    return textwrap.shorten(said[:1000], 400, placeholder=" ...") + _advice(error)


def _advice(error: BaseException) -> str:
    if type(error) is NameError:
        return "\nCheck its spelling. A name must come from a cell in this notebook that has been run."
    if isinstance(error, AttributeError) and (kind := type(error.obj)).__module__.startswith("lessons_lib"):
        names = [it for it in dir(error.obj) if it[0] != "_" and not hasattr(tuple, it)]
        plain_first = sorted(names, key=lambda it: callable(getattr(kind, it, None)))
        return f"\nA {kind.__name__} has: {', '.join(plain_first)}."
    if isinstance(error, TypeError) and "'float' object is not callable" in str(error):
        return "\nA number is followed by brackets. Is a `*` missing? Things like `.length` take no brackets."
    return ""


def _where(error: BaseException) -> str:
    theirs = [
        (frame.f_code, line or frame.f_code.co_firstlineno)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith(NOT_THEIRS)
    ]
    if not theirs:
        return ""
    code, line = theirs[-1]
    text = linecache.getline(code.co_filename, line).strip()
    place = "At" if code.co_name == "<module>" else f"In {code.co_name}, at"
    return f"{place} line {line} of its cell" + (f":\n    {text[:160]}" if text else ".")


def _helper_advice(error: BaseException) -> str:
    """A helper that fails on the wrong kind of value is seldom at fault itself. Its caller is."""
    has_wrong_length = isinstance(error, ValueError) and "values to unpack" in str(error)
    if not (has_wrong_length or isinstance(error, TypeError | AttributeError | IndexError)):
        return ""
    for (caller, line), (frame, _) in pairwise(traceback.walk_tb(error.__traceback__)):
        code, helper = caller.f_code, caller.f_globals.get(frame.f_code.co_name)
        is_theirs = not code.co_filename.startswith(NOT_THEIRS) and code.co_name != "<module>"
        if is_theirs and getattr(helper, "__code__", code) is frame.f_code is not code:
            names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
            about = (inspect.getdoc(helper) or "").partition("\n\n")[0].replace("\n", " ")
            call = linecache.getline(code.co_filename, line).strip()[:160]
            takes = f"`{frame.f_code.co_name}({', '.join(names)})`"
            return f"Check what you give to {takes}. {about}".strip() + f"\nYour call is:\n    {call}"
    return ""
