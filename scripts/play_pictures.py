"""Makes the README's animation and the pictures of driving. The robot is at the wheel."""

import sys

from sandbox.app import navigation
from sandbox.app.review import filming
from sandbox.app.settings import Settings
from sandbox.formats.specs import load_car, load_track
from sandbox.game.career import EVENTS, PROFILES, Career, update_career
from sandbox.game.match import Match
from sandbox.game.rivals import rival_in
from sandbox.modes.battle import BATTLE
from scripts.pictures import FOLDER, new_game, shoot
from tests.app.play.driving import drive, drive_until, hold

WINDOW_SIZE = 1280, 720
FILM_TRACK = "harbor-loop"
FILM = filming.Take(13, 22, size=(800, 450), frame_rate=25, settings=Settings(quality="best"))


def let_the_robot_drive(game, track, seconds):
    drive(game, load_track(track))
    game.tap("b")
    game.run(seconds)


def start_battle(game, track, players=1):
    """Past its countdown, with a robot in the first player's car."""
    car = load_car("rookie")
    rivals, second = (
        ((rival_in(car, PROFILES["Sidewinder"]),), None) if players == 1 else ((), load_car("pro"))
    )
    match = Match(load_track(track), BATTLE, car, second, rivals, chases_first=players == 1)
    navigation.play(game.app, match)
    for seat in game.app.top.run.seats:
        seat.hand_over()
    game.run(3)


def settle(game):
    """Until background work is done, and the maps and thumbnails are painted."""
    for _ in range(16):
        game.run(0.2)
        game.screenshot()
        game.until(lambda: not game.app.jobs.busy)


def skip_to(game, text):
    game.until(lambda: game.run(2) or game.sees(text), 300)


def film(game):
    start_battle(game, FILM_TRACK)
    game.run(FILM.end)
    first, *rest = filming.pictures(game.window.paint, game.app.top.run.replay(), FILM)
    milliseconds = 1000 // FILM.frame_rate
    first.save(
        FOLDER / "drift.webp", save_all=True, append_images=rest, duration=milliseconds, quality=70
    )


def pictures(game):
    navigation.go_to(game.app, "picker")
    settle(game)
    shoot(game, "picker")

    start_battle(game, "mountain-pass")
    game.run(12)
    run = game.app.top.run
    drive_until(game, lambda: all(abs(frame.drift_angle) > 0.5 for frame in run.frames), 60)
    shoot(game, "play")

    let_the_robot_drive(game, "harbor-loop", 12.5)
    game.tap("u", "v", "l")
    game.run(3.5)
    shoot(game, "wheel-arrows")
    game.app.change_settings(hud="slim", large_graphs=False)

    let_the_robot_drive(game, "the-wall", 1)
    skip_to(game, "Where points were lost")
    settle(game)
    shoot(game, "judged")

    start_battle(game, "the-wall")
    skip_to(game, "After run 1")
    game.tap("enter")
    game.app.top.run.seat.hand_over()
    skip_to(game, "Gap (m)")
    settle(game)
    shoot(game, "verdict")

    start_battle(game, "neon-district", players=2)
    game.run(9.5)
    shoot(game, "split-screen")

    medals = zip(list(EVENTS)[:8], ["gold"] * 7 + ["silver"], strict=True)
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
