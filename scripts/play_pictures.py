"""Makes the README's animation and the pictures of driving. The robot is at the wheel."""

from PIL import Image

from sandbox.app import navigation
from sandbox.formats.specs import load_track
from scripts.pictures import FOLDER, new_game, shoot
from tests.app.play.driving import drive, hold

FILM_SIZE = 1024, 640
FILM_START, FILM_LENGTH, FILM_STEP = 10.5, 8.0, 0.05


def let_the_robot_drive(game, track, seconds):
    drive(game, load_track(track))
    game.tap("b")
    game.run(seconds)


def film(game):
    """With one palette and no dithering, the flat colors stay still and the file small."""
    let_the_robot_drive(game, "harbor-loop", FILM_START)
    frames = []
    for _ in range(round(FILM_LENGTH / FILM_STEP)):
        game.run(FILM_STEP)
        frames.append(game.screenshot())
    width, height = FILM_SIZE
    sheet = Image.new("RGB", (width, height * 8))
    for row, frame in enumerate(frames[:: len(frames) // 8]):
        sheet.paste(frame, (0, height * row))
    colors = sheet.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=colors, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        FOLDER / "drift.gif", save_all=True, append_images=rest, duration=1000 * FILM_STEP, loop=0
    )


def main(game):
    navigation.go_to(game.app, "picker")
    game.until(lambda: not game.app.jobs.busy and game.screenshot())
    shoot(game, "picker")

    let_the_robot_drive(game, "harbor-loop", 12.5)
    shoot(game, "play")
    game.tap("v", "i")
    game.run(3.5)
    shoot(game, "wheel-arrows")

    let_the_robot_drive(game, "the-wall", 1)
    game.until(lambda: game.run(1) or game.sees("of 100"))
    game.run(2)
    shoot(game, "judged")

    game.app.change_settings(assist="off")
    drive(game, load_track("practice-lot"))
    hold(game, 2.5, "up")
    hold(game, 3, "up", "left")
    game.tap("y")
    shoot(game, "why-did-i-spin")

    game.app.change_settings(assist="full")
    game.resize(*FILM_SIZE)
    film(game)


if __name__ == "__main__":
    with new_game() as game:
        main(game)
