"""The platformer in a pygame window."""

import pygame

from lessons_lib.figures.project_platformer.rules import Game, box_at, new_game, next_frame
from lessons_lib.figures.project_platformer.steps import LEVEL, TILE

FRAME_RATE = 60
LARGEST_WINDOW = 960, 640


def draw_tile(screen: pygame.Surface, tile: str, x: int, y: int, is_buried: bool) -> None:
    if tile == "#":
        pygame.draw.rect(screen, "#b98a5a", (x, y, TILE, TILE))
        pygame.draw.rect(screen, "#a67a4e", (x, y, TILE, TILE), width=1)
        if not is_buried:
            pygame.draw.rect(screen, "#4c9f50", (x, y, TILE, 7))
    elif tile == "$":
        pygame.draw.circle(screen, "#a36700", (x + 16, y + 16), 10)
        pygame.draw.circle(screen, "#f0c419", (x + 16, y + 16), 8)
    elif tile == "G":
        pygame.draw.line(screen, "#00805e", (x + 8, y), (x + 8, y + TILE), 2)
        pygame.draw.polygon(screen, "#00805e", [(x + 8, y), (x + 29, y + 8), (x + 8, y + 16)])


def draw_game(screen: pygame.Surface, font: pygame.font.Font, rows: list[str], game: Game) -> None:
    player, camera = game.player, screen.get_rect()
    camera.center = round(player.x), round(player.y)
    camera.clamp_ip((0, 0, len(rows[0]) * TILE, len(rows) * TILE))
    screen.fill("#e3f2fd")
    for row, line in enumerate(rows):
        for column, tile in enumerate(line):
            if (column, row) not in game.coins:
                is_buried = row > 0 and rows[row - 1][column] == "#"
                draw_tile(screen, tile, column * TILE - camera.x, row * TILE - camera.y, is_buried)

    left, top, right, bottom = map(round, box_at(player.x - camera.x, player.y - camera.y))
    pygame.draw.rect(screen, "#2b93cf", (left, top, right - left, bottom - top), border_radius=5)
    for x in left + 8 + 3 * player.facing, right - 8 + 3 * player.facing:
        pygame.draw.circle(screen, "white", (x, top + 10), 4)
        pygame.draw.circle(screen, "black", (x + player.facing, top + 10), 2)

    words = "You won! Press R to play again." if game.won else "Arrows to run, space to jump."
    score = f"Coins {len(game.coins)}/{''.join(rows).count('$')}"
    screen.blit(font.render(f"{score}    {words}", True, "#1f2933"), (10, 8))


def main() -> None:
    rows = LEVEL.split()
    pygame.init()
    size = min(len(rows[0]) * TILE, LARGEST_WINDOW[0]), min(len(rows) * TILE, LARGEST_WINDOW[1])
    screen = pygame.display.set_mode(size)
    pygame.display.set_caption("My platformer")
    font, clock, game = pygame.font.Font(None, 26), pygame.time.Clock(), new_game(rows)
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        if keys[pygame.K_r]:
            game = new_game(rows)
        if not game.won:
            direction = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
            game = next_frame(
                rows, game, direction, keys[pygame.K_SPACE] or keys[pygame.K_UP], 1 / FRAME_RATE
            )
        draw_game(screen, font, rows, game)
        pygame.display.flip()
        clock.tick(FRAME_RATE)
    pygame.quit()


if __name__ == "__main__":
    main()
