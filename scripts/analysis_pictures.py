"""Makes the pictures of the compare screen, by working it with mouse and keys."""

from random import Random

from sandbox.app import navigation
from sandbox.core.clock import TICK
from sandbox.core.maths import GRAVITY
from sandbox.game.robot_lap import robot_lap
from sandbox.replay.replay_files import replay_folder, save_replay
from sandbox.track.compiled import Track
from scripts import pictures
from scripts.garage_pictures import PATIENCE, shoot
from tests.app.garage.editing import enter, press
from tests.drivers.newcomer import Tapper


def main(game):
    navigation.drive(game.app)
    game.tap("g")
    enter(game, "tires.rear.max_grip", 1.08)
    press(game, "Compare")
    screen = game.app.top
    game.until(lambda: screen.setups.comparison, PATIENCE)
    shoot(game, "compare")

    for number, car in enumerate(screen.setups.entrants):
        path = replay_folder() / f"{number}.replay"
        save_replay(robot_lap(car, Track(game.app.track), "drift", record=True).replay, path)
        game.drop(path)
    game.until(lambda: screen.lap, PATIENCE)
    game.run(15)
    shoot(game, "compare-laps")
    game.click("Corners")
    game.click("Time")
    shoot(game, "compare-corners")

    game.click("My laps")
    game.until(lambda: screen.mine.view, PATIENCE)
    game.click("Time attack")
    game.click("Start the session")
    tap_through_the_session(game)
    navigation.go_to(game.app, "analysis")
    game.until(lambda: game.sees("Whole lap"), PATIENCE)
    shoot(game, "compare-my-laps")


def tap_through_the_session(game):
    """As a player on the keyboard would, whose pace varies from lap to lap."""
    screen, held, luck, lap = game.app.top, set(), Random(1), 0
    while game.app.top is screen:
        if lap != screen.drive.starts:
            lap = screen.drive.starts
            grip = screen.run.seat.setup.tires.rear.max_grip * GRAVITY
            tapper = Tapper(screen.run.track, pace=luck.gauss(0.6, 0.012), grip=grip)
        wanted = tapper(screen.run.seat.frame)
        keys = {
            "left": wanted.steer > 0,
            "right": wanted.steer < 0,
            "up": wanted.throttle,
            "down": wanted.brake,
        }
        down = {key for key, is_down in keys.items() if is_down}
        game.release(*held - down)
        game.press(*down - held)
        held = down
        screen.drive.advance(TICK)
    game.release(*held)


if __name__ == "__main__":
    with pictures.new_game() as game:
        main(game)
