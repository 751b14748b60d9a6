"""What the time bound saves, and how route planning grows: python -m tests.benchmarks.route_planning"""

import time

from lessons_lib.games.platformer import Physics, first_frame, plan_route, replay
from lessons_lib.games.platformer.planning import route_steps
from lessons_lib.levels import load_level
from lessons_lib.search import solve
from tests.games.platformer.levels import FIRST, flat
from tests.levels.public_maps import FOLDER, REASON


def main():
    scene = FIRST, first_frame(FIRST).body, FIRST.goal, Physics()
    informed = solve(route_steps(*scene)).expansions
    blind = solve(route_steps(*scene, estimate=lambda *_: 0)).expansions
    print(f"First level: {informed:,} expansions, {blind:,} uninformed: {blind / informed:.0f} times fewer")
    short, long = (plan_route(flat(width), Physics()).expansions for width in (40, 400))
    print(
        f"Open level: {short:,} expansions for 40 tiles, {long:,} for 400: {long / short:.1f} times as many"
    )
    if FOLDER is None:
        print(f"VGLC levels skipped: {REASON}")
        return
    level, physics = load_level(FOLDER / "vglc" / "mario-1-1.txt"), Physics(jump_speed=500)
    began = time.process_time()
    route = plan_route(level, physics)
    took = time.process_time() - began
    won = replay(level, route.inputs, physics)[-1].won
    print(
        f"VGLC 1-1: {route.expansions:,} expansions in {took:.1f} s, for {route.seconds:.1f} s of play: "
        f"{won=}"
    )


if __name__ == "__main__":
    main()
