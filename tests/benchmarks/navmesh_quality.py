"""Navmesh paths against a visibility graph: python -m tests.benchmarks.navmesh_quality"""

from random import Random
from statistics import mean

from lessons_lib.levels import make_caves, make_rooms
from lessons_lib.search import NavMesh, path_length
from tests.search.any_angle import VisibilityGraph, floor_of, trips

if __name__ == "__main__":
    for make in make_rooms, make_caves:
        gaps = []
        for seed in range(10):
            level = make(33, 33, seed=seed)
            mesh, oracle = NavMesh(level), VisibilityGraph(floor_of(level))
            for trip in trips(level, Random(seed), 50):
                gaps.append(path_length(mesh.path(*trip)) / oracle.distance(*trip) - 1)
        print(
            f"{make.__name__}: "
            f"{len(gaps)} trips, {mean(gaps):.2%} longer on average, {max(gaps):.1%} at worst"
        )
