"""Every published scenario row against find_path: python -m tests.benchmarks.scenarios [MAP ...]"""

import sys
import time

from lessons_lib.search import find_path
from tests.levels.public_maps import agrees, load_benchmark, map_names


def main(names):
    failed = False
    print(f"{'map':16} {'rows':>6} {'no path':>8} {'wrong':>6} {'ms each':>8}")
    for name in names:
        level, rows = load_benchmark(name)
        began = time.perf_counter()
        wrong = [row for row in rows if not agrees(find_path(level, row.start, row.goal, diagonal=True), row)]
        each = 1000 * (time.perf_counter() - began) / len(rows)
        print(
            f"{name:16} {len(rows):6} {sum(row.length is None for row in rows):8} {len(wrong):6} {each:8.2f}"
        )
        for row in wrong[:3]:
            print("   ", row)
        failed |= bool(wrong)
    return int(failed)


if __name__ == "__main__":
    known = map_names()
    sys.exit(main(sys.argv[1:] or known))
