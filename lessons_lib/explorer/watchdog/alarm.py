"""In Pyodide, a signal every few milliseconds. It costs far less than a tick at each turn of a loop.

Pyodide often reads the first item of an "interrupt buffer", and raises the signal of that number. A real
buffer needs another thread to write to it. This one looks at the clock when it is read.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from types import FrameType

BUFFER = """(signal, every) => {
  let next = 0;
  return {
    get 0() {
      if (performance.now() < next) return 0;
      next = performance.now() + every;
      return signal;
    },
    set 0(_) {},
  };
}"""


def set_alarm(ring: Callable[[int, FrameType | None], None], seconds: float) -> bool:
    """Have `ring` called this often from now on, if that can be done. Returns whether it can."""
    if sys.platform != "emscripten":
        return False
    import signal

    try:
        buffer = import_module("js").eval(BUFFER)(int(signal.SIGALRM), 1000 * seconds)
    except Exception:  # a web host's policy may forbid `eval`
        return False
    signal.signal(signal.SIGALRM, ring)
    import_module("pyodide_js").setInterruptBuffer(buffer)
    return True
