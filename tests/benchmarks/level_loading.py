"""How loading grows with the file: python -m tests.benchmarks.level_loading"""

import time

from lessons_lib.levels import parse_level


def spellings(side):
    row = ("..#." * side)[:side]
    yield "course", f"{row}\n" * side
    yield (
        "Moving AI",
        f"type octile\nheight {side}\nwidth {side}\nmap\n" + f"{row.replace('#', '@')}\n" * side,
    )
    yield "VGLC", f"{row.replace('.', '-').replace('#', 'X')}\n" * side
    yield "CSV", f"{','.join(row)}\n" * side


if __name__ == "__main__":
    for side in 512, 2048, 4096:
        for name, text in spellings(side):
            began = time.process_time()
            assert parse_level(text).height == side
            spent = time.process_time() - began
            print(f"{side:4} x {side:<4} {name:9} {spent:6.2f} s {1e9 * spent / side**2:5.0f} ns a tile")
