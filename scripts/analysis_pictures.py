"""Makes the pictures of the compare screen, by working it with mouse and keys."""

from sandbox.app import navigation
from sandbox.game.robot_lap import robot_lap
from sandbox.replay.replay_files import replay_folder, save_replay
from sandbox.track.compiled import Track
from scripts import pictures
from scripts.garage_pictures import PATIENCE, shoot
from tests.app.garage.editing import enter, press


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


if __name__ == "__main__":
    with pictures.new_game() as game:
        main(game)
