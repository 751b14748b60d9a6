"""Breakout in a pygame window."""

import pygame

from lessons_lib.figures.project_breakout.rules import BALL_RADIUS, BRICK_HEIGHT, COIN_RADIUS, Breakout, Sides
from lessons_lib.figures.project_breakout.steps import LEVEL

ROW_COLORS = ["#e5534b", "#f08a3c", "#e8bd2e", "#57b45f", "#3fb0c4", "#6493ea", "#b07fdb"]
BACKGROUND, WALL_COLOR, COIN_COLOR = "#141a2b", "#6b7489", "#ffd54a"
SIDE_MARGIN, TOP_MARGIN = 6, 30
KEY_SPEED = 7  # px a frame


def draw_game(screen: pygame.Surface, font: pygame.font.Font, game: Breakout, zoom: float) -> None:
    def place(x: float, y: float) -> tuple[float, float]:
        return (x + SIDE_MARGIN) * zoom, (y + TOP_MARGIN) * zoom

    def fill(box: Sides, color: str) -> None:
        left, top, right, bottom = box
        size = (right - left) * zoom - 2, (bottom - top) * zoom - 2
        pygame.draw.rect(screen, color, (place(left + 0.5, top + 0.5), size), border_radius=4)

    def write(text: str, x: float, y: float, color: str = "white") -> None:
        picture = font.render(text, True, color)
        screen.blit(picture, picture.get_rect(center=place(x, y)))

    screen.fill(BACKGROUND)
    for box in game.walls:
        fill(box, WALL_COLOR)
    for box, hit_points in game.bricks.items():
        fill(box, ROW_COLORS[int(box[1] // BRICK_HEIGHT) % len(ROW_COLORS)])
        if hit_points > 1:
            write(str(hit_points), (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, BACKGROUND)
    for coin in game.coins:
        pygame.draw.circle(screen, COIN_COLOR, place(*coin), COIN_RADIUS * zoom)
    fill(game.paddle, "white")
    if game.in_room:
        pygame.draw.circle(screen, "white", place(*game.ball), BALL_RADIUS * zoom)
    write(f"Score {game.score}    Lives {game.lives}", game.width / 2, -18)
    if game.over:
        write("You win!" if game.won else "Game over", game.width / 2, game.paddle_top - 60)
        write("Space plays again", game.width / 2, game.paddle_top - 40)


def main() -> None:
    """Steer with the mouse or the arrow keys. Esc closes the window."""
    pygame.init()
    game = Breakout(LEVEL)
    width, height = game.width + 2 * SIDE_MARGIN, game.height + TOP_MARGIN
    zoom = min(2, 1200 / width, 700 / height)
    screen = pygame.display.set_mode((round(width * zoom), round(height * zoom)))
    pygame.display.set_caption("My Breakout")
    font, clock = pygame.font.Font(None, round(16 * zoom)), pygame.time.Clock()
    while True:
        keys = pygame.key.get_pressed()
        paddle_x = game.paddle_x + KEY_SPEED * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                pygame.quit()
                return
            if event.type == pygame.MOUSEMOTION:
                paddle_x = event.pos[0] / zoom - SIDE_MARGIN
            if key == pygame.K_SPACE and game.over:
                game = Breakout(LEVEL)
        if not game.over:
            game.play_frame(paddle_x)
        draw_game(screen, font, game, zoom)
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
