"""Makes the README's animation and the pictures of driving. The robot is at the wheel."""

import sys

from PIL import Image

from sandbox.app import navigation
from sandbox.drivers.robot.profiles import Rival
from sandbox.formats.specs import load_car, load_track
from sandbox.game.career import EVENTS, Career, update_career
from sandbox.game.match import Match
from sandbox.modes.battle import BATTLE
from scripts.pictures import FOLDER, new_game, shoot
from tests.app.play.driving import drive, hold

WINDOW_SIZE, GIF_SIZE = (1024, 640), (768, 480)
FILM_TRACK, FILM_START, FILM_LENGTH, FILM_STEP = "harbor-loop", 10.8, 4.8, 0.08


def let_the_robot_drive(game, track, seconds):
    drive(game, load_track(track))
    game.tap("b")
    game.run(seconds)


def start_battle(game, track, players=1):
    """Past its countdown, with a robot leading in the first player's car."""
    car = load_car("rookie")
    rivals, second = ((Rival(car),), None) if players == 1 else ((), load_car("pro"))
    navigation.play(game.app, Match(load_track(track), BATTLE, car, second, rivals))
    for seat in game.app.top.run.seats:
        seat.hand_over()
    game.run(3)


def settle(game):
    """Until background work is done, and the maps and thumbnails are painted."""
    game.run(1.2)
    game.until(lambda: not game.app.jobs.busy)
    for _ in range(16):
        game.screenshot()


def film(game):
    """With one palette and no dithering, the flat colors stay still and the file small."""
    start_battle(game, FILM_TRACK)
    game.run(FILM_START)
    frames = []
    for _ in range(round(FILM_LENGTH / FILM_STEP)):
        game.run(FILM_STEP)
        frames.append(game.screenshot().resize(GIF_SIZE, Image.Resampling.LANCZOS))
    width, height = GIF_SIZE
    sheet = Image.new("RGB", (width, height * 8))
    for row, frame in enumerate(frames[:: len(frames) // 8]):
        sheet.paste(frame, (0, height * row))
    colors = sheet.quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=colors, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        FOLDER / "drift.gif", save_all=True, append_images=rest, duration=1000 * FILM_STEP, loop=0
    )


def pictures(game):
    navigation.go_to(game.app, "picker")
    settle(game)
    shoot(game, "picker")

    let_the_robot_drive(game, "harbor-loop", 12.5)
    shoot(game, "play")
    game.tap("v", "i", "l")
    game.run(3.5)
    shoot(game, "wheel-arrows")
    game.app.change_settings(tire_view="angle", large_graphs=False)

    let_the_robot_drive(game, "the-wall", 1)
    game.until(lambda: game.run(1) or game.sees("Where points were lost"), 300)
    settle(game)
    shoot(game, "judged")

    start_battle(game, "the-wall")
    game.until(lambda: game.run(1) or game.sees("After run 1"), 300)
    game.tap("enter")
    game.app.top.run.seat.hand_over()
    game.until(lambda: game.run(1) or game.sees("Gap (m)"), 300)
    settle(game)
    shoot(game, "verdict")

    start_battle(game, "neon-district", players=2)
    game.run(9)
    shoot(game, "split-screen")

    medals = zip(list(EVENTS)[:8], ["gold"] * 5 + ["silver", "gold", "bronze"], strict=True)
    update_career(lambda _: Career(medals=dict(medals)))
    navigation.go_to(game.app, "career")
    settle(game)
    shoot(game, "career")

    game.app.change_settings(assist="off")
    drive(game, load_track("practice-lot"))
    hold(game, 2.5, "up")
    hold(game, 3, "up", "left")
    game.tap("y")
    shoot(game, "why-did-i-spin")
    game.app.change_settings(assist="line")


if __name__ == "__main__":
    with new_game() as game:
        for name in sys.argv[1:] or ("pictures", "film"):
            game.restart()
            game.resize(*WINDOW_SIZE)
            {"pictures": pictures, "film": film}[name](game)
