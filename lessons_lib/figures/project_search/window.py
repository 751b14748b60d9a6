"""The seeker's window. It plays the search, and then the walk, again after every change."""

import pygame

from lessons_lib.figures.project_search.rules import (
    SEARCHES,
    Options,
    Place,
    Spot,
    coins_left,
    places_of,
    plan_trip,
    walk_route,
)
from lessons_lib.figures.project_search.steps import LEVEL

CELL_SIZE, BAR_HEIGHT, NARROWEST_WINDOW = 36, 60, 760
TILE_COLORS = {"#": "#3e4c59", "~": "#b98a5a"}
SWITCH_KEYS = {pygame.K_d: "diagonals", pygame.K_c: "coins", pygame.K_s: "smooth"}
SEARCH_KEYS = dict(zip([pygame.K_1, pygame.K_2, pygame.K_3], SEARCHES, strict=True))
HELP_LINE = (
    "1 2 3: search    D: diagonals    C: coins    S: smooth    Click: wall    Right click: send the seeker"
)


def to_pixels(spot: Spot) -> pygame.Vector2:
    return (pygame.Vector2(spot) + (0.5, 0.5)) * CELL_SIZE


def draw_map(screen: pygame.Surface, grid: list[str], expanded: list[Place]) -> None:
    screen.fill("#15191e")
    for y, row in enumerate(grid):
        for x, tile in enumerate(row):
            square = x * CELL_SIZE, y * CELL_SIZE, CELL_SIZE - 1, CELL_SIZE - 1
            pygame.draw.rect(screen, TILE_COLORS.get(tile, "#cfe8dc"), square)
    for cell in set(expanded):
        pygame.draw.circle(screen, "#6493ea", to_pixels(cell), 4)


def draw_seeker(screen: pygame.Surface, grid: list[str], trail: list[Spot], goal: Place) -> None:
    points = [pygame.Vector2(0, -7 if n % 2 else -16).rotate(36 * n) for n in range(10)]
    pygame.draw.polygon(screen, "#00805e", [to_pixels(goal) + point for point in points])
    for coin in coins_left(grid, trail):
        pygame.draw.circle(screen, "#a36700", to_pixels(coin), 10)
        pygame.draw.circle(screen, "#f0c419", to_pixels(coin), 8)
    pygame.draw.lines(screen, "#0072b2", False, [to_pixels(spot) for spot in [trail[0], *trail]], 4)
    pygame.draw.circle(screen, "#0072b2", seeker := to_pixels(trail[-1]), 14)
    for eye in seeker + (-5, -3), seeker + (5, -3):
        pygame.draw.circle(screen, "white", eye, 4)
        pygame.draw.circle(screen, "black", eye, 2)


def main() -> None:
    grid = LEVEL.split()
    start, goal = places_of(grid, "P")[0], places_of(grid, "G")[0]
    options = Options("A*", diagonals=True, coins=True, smooth=True)
    pygame.init()
    width, height = len(grid[0]) * CELL_SIZE, len(grid) * CELL_SIZE
    screen = pygame.display.set_mode((max(width, NARROWEST_WINDOW), height + BAR_HEIGHT))
    font, clock, frame = pygame.font.Font(None, 22), pygame.time.Clock(), 0
    while True:
        if frame == 0:
            route = plan_trip(grid, start, goal, options)
            spots = walk_route(grid, start, route.waypoints)
            searched = [] if options.coins else route.expanded
        frame += 1
        trail = spots[: max(1, frame - len(searched))]
        won = trail[-1] == goal and not (options.coins and coins_left(grid, trail))
        news = "The seeker wins!" if won else "" if route.cells else "No route."
        status = f"{options.search}: {len(route.expanded)} expanded, cost {route.cost:.1f}.  {news}"
        pygame.display.set_caption(status)
        draw_map(screen, grid, searched[:frame])
        draw_seeker(screen, grid, trail, goal)
        screen.blit(font.render(status, True, "white"), (10, height + 10))
        screen.blit(font.render(HELP_LINE, True, "#a3adb8"), (10, height + 35))
        pygame.display.flip()
        clock.tick(30)
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                pygame.quit()
                return
            if event.type == pygame.KEYDOWN and event.key in SEARCH_KEYS:
                options, frame = options._replace(search=SEARCH_KEYS[event.key]), 0
            elif event.type == pygame.KEYDOWN and event.key in SWITCH_KEYS:
                switch = SWITCH_KEYS[event.key]
                settings = options._asdict()
                settings[switch] = not settings[switch]
                options, frame = Options(**settings), 0
            elif event.type == pygame.MOUSEBUTTONDOWN and event.pos[0] < width and event.pos[1] < height:
                x, y = event.pos[0] // CELL_SIZE, event.pos[1] // CELL_SIZE
                if event.button == pygame.BUTTON_RIGHT and grid[y][x] != "#":
                    start, goal, frame = (round(trail[-1][0]), round(trail[-1][1])), (x, y), 0
                elif event.button == pygame.BUTTON_LEFT and (x, y) not in (start, goal):
                    grid[y] = grid[y][:x] + ("." if grid[y][x] == "#" else "#") + grid[y][x + 1 :]
                    frame = 0


if __name__ == "__main__":
    main()
