"""A class at once: python -m tests.benchmarks.class_load [KERNELS]

Each of 30 kernels runs a lesson, taking the course's notebooks in turn. Then all of them move each of their
sliders, with the messages that a browser sends, as fast as the pictures come back. Memory is the resident
set, against a kernel that has drawn one `interact` figure. It needs about 5 GB, and a quiet machine.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median, quantiles

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from lessons_lib.course.notebook_files import chosen_notebooks, read_notebook, sources
from lessons_lib.course.running import STRICT, warm_font_cache
from tests.benchmarks.explorer_speed import INTERACT
from tests.course.server import LESSONS_OPEN, serve

SHARES = (0.15, 0.85, 0.35, 0.65, 0.5)  # of a slider's range
MOST_MEMORY = 1.5
SECONDS = 900
MB = 2**20


class Learner:
    def __init__(self, name, cells):
        self.name, self.cells = name, cells
        self.sliders, self.errors, self.delays, self.pictures = {}, [], [], 0
        self.manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))

    async def start(self, folder):
        environment = os.environ | STRICT | {"OPENBLAS_NUM_THREADS": "1", "IPYTHONDIR": folder}
        await self.manager.start_kernel(
            cwd=folder,
            env=environment,
            stderr=subprocess.DEVNULL,
            extra_arguments=["--HistoryManager.enabled=False"],
        )
        self.process = psutil.Process(self.manager.provisioner.pid)
        self.client = self.manager.client()
        self.client.start_channels(hb=False)
        await self.client.wait_for_ready(SECONDS)
        for cell in self.cells:
            await self.finish(self.client.execute(cell, stop_on_error=False))

    async def move_sliders(self):
        for comm, state in list(self.sliders.items()):
            for share in SHARES:
                steps = round(share * (state["max"] - state["min"]) / state["step"])
                data = {"method": "update", "state": {"value": state["min"] + steps * state["step"]}}
                message = self.client.session.msg("comm_msg", {"comm_id": comm, "data": data})
                began, before = time.perf_counter(), self.pictures
                self.client.shell_channel.send(message)
                await self.finish(message["header"]["msg_id"])
                if self.pictures > before:  # a slider of few steps may be there already
                    self.delays.append(time.perf_counter() - began)

    async def finish(self, request):
        while True:
            message = await self.client.get_iopub_msg(timeout=SECONDS)
            kind, content = message["msg_type"], message["content"]
            state = content["data"].get("state", {}) if kind in ("comm_open", "comm_msg") else {}
            if kind == "error" or content.get("name") == "stderr" or state.get("shown", {}).get("error"):
                self.errors.append(f"{self.name}: {str(content)[:300]}")
            if state.get("_model_name", "").endswith("SliderModel"):
                self.sliders[content["comm_id"]] = state
            elif content.get("comm_id") in self.sliders:
                self.sliders[content["comm_id"]] |= state
            self.pictures += bool(state.get("shown"))
            if content.get("execution_state") == "idle" and message["parent_header"].get("msg_id") == request:
                return

    def processor_seconds(self):
        return sum(self.process.cpu_times()[:2])

    async def stop(self):
        if self.manager.has_kernel:
            await self.manager.shutdown_kernel(now=True)


async def measure(count, folder):
    paths = chosen_notebooks()
    chosen = [paths[index % len(paths)] for index in range(count)]
    learners = [Learner(path.stem, sources(read_notebook(path), "code")) for path in chosen]
    peer = Learner("interact", [INTERACT])
    try:
        await peer.start(folder)
        baseline = peer.process.memory_info().rss
        await peer.stop()
        print(f"One interact figure: {baseline / MB:.0f} MB. Starting {count} kernels.", flush=True)
        began = time.perf_counter()
        await asyncio.gather(*(learner.start(folder) for learner in learners))
        ran = [learner.processor_seconds() for learner in learners]
        print(
            f"All had run in {time.perf_counter() - began:.0f} s, at {mean(ran):.1f} s of a core each.",
            flush=True,
        )
        began = time.perf_counter()
        await asyncio.gather(*(learner.move_sliders() for learner in learners))
        took, delays = time.perf_counter() - began, [it for learner in learners for it in learner.delays]
        each = (sum(learner.processor_seconds() for learner in learners) - sum(ran)) / len(delays)
        print(f"{len(delays)} moves in {took:.1f} s, at {each * 1000:.0f} ms of a core each.")
        print(
            f"Delay: median {median(delays) * 1000:.0f} ms, 95% {quantiles(delays, n=20)[-1] * 1000:.0f} ms."
        )
        return report(learners, baseline) and not peer.errors
    finally:
        await asyncio.gather(*(learner.stop() for learner in [peer, *learners]))


def report(learners, baseline):
    memory = defaultdict(list)
    for learner in learners:
        memory[learner.name].append(learner.process.memory_info().rss)
    for name, sizes in memory.items():
        print(f"{name:28}{max(sizes) / MB:5.0f} MB {max(sizes) / baseline:5.2f} x")
    together = sum(learner.process.memory_full_info().uss for learner in learners)
    print(f"Not counting shared libraries: {together / MB:.0f} MB in all.")
    errors = [error for learner in learners for error in learner.errors]
    movable = [it for it in learners if any(state["max"] > state["min"] for state in it.sliders.values())]
    errors += [f"{it.name}: no slider drew a picture" for it in movable if not it.delays]
    print(f"{len(errors)} errors", *errors, sep="\n")
    return not errors and max(map(max, memory.values())) <= MOST_MEMORY * baseline


def main(count):
    warm_font_cache()
    print(f"{os.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f} at the start")
    with tempfile.TemporaryDirectory() as folder:
        with serve(LESSONS_OPEN, Path(folder)) as server:
            server.api("GET", "contents/notebooks/04_slabs.ipynb")
            size = sum(child.memory_info().rss for child in psutil.Process().children())
            print(f"A JupyterLab server, of which a hub starts one a student: {size / MB:.0f} MB")
        return 0 if asyncio.run(measure(count, folder)) else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 30))
