"""A kernel for code that may do anything: its output is never read, and no call waits for ever."""

import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from lessons_lib.course.errors import CourseError
from lessons_lib.course.marking.scratch_home import scratch_python

START_SECONDS = 120
INTERRUPT_SECONDS = 3
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # each further one counts towards the limit on memory


class KernelLost(Exception):
    """The kernel has ended, or would not be interrupted."""


class Stopped(Exception):
    """Marking was interrupted. Ctrl+C reaches only the main thread, which then tells the others."""


class Kernel:
    def __init__(self, manager: KernelManager, stop: threading.Event | None) -> None:
        self._manager, self._stop = manager, stop
        self.client = manager.client()
        # With nobody listening for output, a flood of it is dropped at its source.
        self.client.start_channels(iopub=False, stdin=False, hb=False, control=False)

    def run(self, code: str, seconds: float, *, then: str = "None") -> tuple[str, str]:
        """Run `code`. Return what went wrong with it, if anything, and the `repr` of `then` afterwards."""
        request = self.client.execute(
            code, user_expressions={"then": then}, allow_stdin=False, stop_on_error=False
        )
        if (reply := self._reply(request, seconds)) is None:
            late = f"was still running after {seconds:.0f} s, and was stopped"
            self._manager.interrupt_kernel()
            if self._reply(request, INTERRUPT_SECONDS) is None:
                raise KernelLost(late)
            return late, ""
        outcome = reply["user_expressions"].get("then", reply) if reply["status"] == "ok" else reply
        if outcome["status"] != "ok":
            reason = re.sub(r"\(\d+\.py, line", "(line", outcome.get("evalue", ""))  # a cell's made-up name
            return f"raised {outcome.get('ename')}: {reason[:200]}", ""
        return "", outcome["data"]["text/plain"]

    def _reply(self, request: str, seconds: float) -> dict[str, Any] | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if self._stop and self._stop.is_set():
                raise Stopped
            try:
                message = self.client.get_shell_msg(timeout=0.1)
            except Empty:
                if not self._manager.is_alive():
                    raise KernelLost("ended the kernel") from None
                continue
            if message["parent_header"].get("msg_id") == request:
                content: dict[str, Any] = message["content"]
                return content
        return None


@contextmanager
def fresh_kernel(folder: Path, stop: threading.Event | None = None) -> Iterator[Kernel]:
    """A kernel in `folder`, with a home of its own. It is killed afterwards, with its process group."""
    with ExitStack() as stack:
        home = stack.enter_context(
            tempfile.TemporaryDirectory("", "lessons-home-", ignore_cleanup_errors=True)
        )
        manager = KernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        assert manager.kernel_spec
        manager.kernel_spec.argv[0], variables = scratch_python(Path(home))
        quiet = subprocess.DEVNULL
        manager.start_kernel(cwd=str(folder), env=variables | ONE_THREAD, stdout=quiet, stderr=quiet)
        stack.callback(manager.shutdown_kernel, now=True)
        kernel = Kernel(manager, stop)
        stack.callback(kernel.client.shell_channel.stop)
        try:
            problem, _ = kernel.run("", START_SECONDS)
        except KernelLost as lost:
            problem = str(lost)
        if problem:
            raise CourseError("a kernel would not start; `lessons doctor` may say why")
        yield kernel
