"""Recording a long search, and showing a moment of it: python -m tests.benchmarks.search_scrubbing"""

import statistics
import time

from lessons_lib.levels import make_rooms
from lessons_lib.search import dijkstra, grid_steps, record

if __name__ == "__main__":
    level = make_rooms(361, 361)
    began = time.process_time()
    recording = record(level, grid_steps(level, level.start, level.goal, dijkstra))
    print(f"{recording.expansions:,} expansions recorded in {time.process_time() - began:.2f} s")
    frames = []
    for moment in range(0, recording.expansions, 2000):
        began = time.process_time()
        recording.at(moment)
        frames.append(1000 * (time.process_time() - began))
    print(f"a snapshot takes {statistics.median(frames):.1f} ms (median), {max(frames):.1f} ms at most")
