"""Trials of the watchdog that would hang if it failed. `test_watchdog.py` runs this file in a subprocess.

Its argument is the kind of Python to imitate. It needs only the standard library.
"""

# ruff: noqa: E402, E701, E722, B012, SIM105
import sys
import threading
import time
from pathlib import Path
from types import ModuleType

HOST = sys.argv[1]
real_start, real_sleep = threading.Thread.start, time.sleep


def refuse_to_start(thread):
    raise RuntimeError("can't start new thread")


if HOST != "desktop":
    threading.Thread.start = refuse_to_start
    sys.modules["signal"] = None
if HOST == "wall clock":
    time.thread_time = time.monotonic
if HOST == "no clock":
    del time.thread_time
# Empty packages, so that the watchdog loads without the rest of the library.
for package in "lessons_lib", "lessons_lib.explorer", "lessons_lib.search":
    sys.modules[package] = ModuleType(package)
    sys.modules[package].__path__ = [str(Path(__file__).parents[2].joinpath(*package.split(".")))]

import builtins
import contextlib
import itertools
import queue
import textwrap
from random import Random
from time import sleep

from lessons_lib.explorer.explaining import explain
from lessons_lib.explorer.watchdog import AskedForInput, TookTooLong, call, run_guarded, ticks
from lessons_lib.search.loop import best_first, solve

SECONDS = 0.05


def one_line():
    while True: pass  # fmt: skip


def nested_excepts():
    while True:
        try:
            while True:
                try:
                    while True:
                        pass
                except:
                    pass
        except:
            pass


def one_line_excepts():
    while True:
        try: one_line()  # fmt: skip
        except: continue  # fmt: skip


def finally_continues():
    while True:
        try:
            one_line()
        finally:
            continue


def suppresses():
    for _ in itertools.count():
        with contextlib.suppress(BaseException):
            one_line()


def catches_and_returns():
    try:
        one_line()
    except:
        return 1


def generates():
    def numbers():
        while True:
            try:
                yield 1
            except:
                pass

    return sum(numbers())


def recurses():
    try:
        recurses()
    except:
        recurses()


def branches(depth=60):
    return depth and branches(depth - 1) + branches(depth - 1)


def searches():
    return solve(best_first(0, lambda node: False, lambda node: [(node + 1, 1)]))


def stays_in_the_library():
    return solve(best_first(0, [].__contains__, {0: zip(itertools.repeat(0), itertools.repeat(1))}.get))


def naps():
    while True:
        try:
            time.sleep(0.01)
        except:
            pass


def sleeps():
    time.sleep(600)


def sleeps_by_another_name():
    sleep(600)


def sleeps_unseen():
    while True:
        real_sleep(0.1)


def waits_for_a_queue():
    queue.PriorityQueue().get()


def guards_again():
    while True:
        run_guarded(one_line, 600)


ENDLESS = [
    *(one_line, nested_excepts, one_line_excepts, finally_continues, suppresses, catches_and_returns),
    *(generates, recurses, branches, searches, stays_in_the_library, guards_again),
    *(naps, sleeps, sleeps_by_another_name, sleeps_unseen, waits_for_a_queue),
]


def asks():
    while True:
        try:
            return float(input("A number? "))
        except:
            print("Try again.")


def endless_code_is_stopped():
    for function in ENDLESS:
        print(function.__name__, flush=True)
        outcome = run_guarded(function, SECONDS)
        assert isinstance(outcome.error, TookTooLong), outcome
        assert outcome.value is None and "In " in explain(outcome.error)


LOOPS = ["while True:{}", "while forever:{}", "for _ in itertools.count():{}"]
HANDLERS = [
    "try:{}\nexcept: pass",
    "try:{}\nexcept: print('again')",
    "try:{}\nexcept:\n    continue",
    "try:{}\nfinally: continue",
    "try: 1 / 0\nexcept:\n  try:{}\n  except: continue",
    "try:{}\nexcept:" + " forever += 1;" * 99,  # so that the jump back is a long one
    "with contextlib.suppress(BaseException):{}",
]
BODIES = ["return float(input('n? '))", "pass", "continue", "one_line()"]


def on_own_lines(outer, inner):
    return outer.format("\n" + textwrap.indent(inner, "    "))


def layouts():
    """Each loop round each handler, and then two and three of them inside one another."""
    loops = [on_own_lines(loop, handler) for loop in LOOPS for handler in HANDLERS]
    for loop, body in itertools.product(loops, BODIES):
        yield loop.format(" " + body)
        yield loop.format("\n" + " " * 12 + body)
    random = Random(0)
    for depth in [1, 2] * 20:
        source = random.choice(loops).format(" " + random.choice(BODIES))
        for _ in range(depth):
            source = random.choice(loops).format("\n" + textwrap.indent(source, " " * 12))
        yield source


def layout_and_nesting_make_no_difference():
    usual = call.GRACE, ticks.POLL
    call.GRACE = ticks.POLL = 0.001  # there are hundreds to stop
    for source in layouts():
        print(source, flush=True)
        exec(on_own_lines("def endless(forever=1):{}", source), globals(), made := {})
        assert isinstance(run_guarded(made["endless"], 0.002).error, TookTooLong | AskedForInput)
    call.GRACE, ticks.POLL = usual


def input_and_exit_are_refused():
    outcome = run_guarded(asks, 600)
    assert isinstance(outcome.error, AskedForInput) and "number" not in outcome.printed
    assert "return float(input(" in explain(outcome.error)
    assert isinstance(run_guarded(lambda: exit(), 600).error, SystemExit)
    assert not sys.stdin.closed


def stopped_code_tidies_up():
    lock, tidied = threading.Lock(), []

    def tidy():
        try:
            with lock:
                nested_excepts()
        finally:
            tidied.append(True)

    run_guarded(tidy, SECONDS)
    assert tidied and not lock.locked()


def endless_recursion_is_named():
    def again():
        again()

    assert isinstance(run_guarded(again, 600).error, RecursionError)


def an_interrupt_gets_out():
    def interrupted():
        raise KeyboardInterrupt

    with contextlib.suppress(KeyboardInterrupt):
        run_guarded(interrupted, 600)
        raise AssertionError("it was swallowed")


def another_trace_function_is_put_back():
    seen, earlier = [], sys.gettrace()
    sys.settrace(lambda frame, event, arg: seen.append(frame.f_code.co_name))
    run_guarded(nested_excepts, SECONDS)
    branches(0)
    sys.settrace(earlier)
    assert seen[-1] == "branches"


def time_without_the_processor_is_not_charged():
    def starved():
        for _ in range(3):
            real_sleep(0.15)  # the watchdog cannot tell this from another program's turn
        return "done"

    assert run_guarded(starved, 0.2).value == "done"


def nested_calls_keep_their_own_time_and_printing():
    def outer():
        print("before")
        inner = run_guarded(lambda: (print("inside"), one_line()), SECONDS)
        print("after")
        return inner

    outcome = run_guarded(outer, 600)
    assert (outcome.printed, outcome.value.printed) == ("before\nafter\n", "inside\n")
    assert isinstance(outcome.value.error, TookTooLong)


def borrowed():
    return sys.stdout, sys.stderr, builtins.input, time.sleep, sleep, threading.Condition.wait, sys.gettrace()


def run_all():
    for trial in [
        endless_code_is_stopped,
        layout_and_nesting_make_no_difference,
        input_and_exit_are_refused,
        stopped_code_tidies_up,
        endless_recursion_is_named,
        an_interrupt_gets_out,
        another_trace_function_is_put_back,
        time_without_the_processor_is_not_charged,
        nested_calls_keep_their_own_time_and_printing,
    ]:
        print(trial.__name__, flush=True)
        before = borrowed()
        trial()
        assert borrowed() == before
    print("All passed.")


if sys.argv[2:] == ["other"]:
    real_start(thread := threading.Thread(target=run_all))
    thread.join()
else:
    run_all()
