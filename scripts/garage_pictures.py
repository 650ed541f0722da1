"""Makes the pictures of docs/setups.md, by working the real garage with mouse and keys.

Run it from the repository's root, with a display: `python -m scripts.garage_pictures`.
"""

import os
import tempfile
from pathlib import Path

from sandbox.app import navigation
from sandbox.app.window import GameWindow
from tests.app.garage.editing import enter, press
from tests.app.harness import Game

FOLDER = Path(__file__).parents[1] / "screenshots"
PATIENCE = 400


def shoot(game, name):
    game.app.toasts.shown.clear()
    game.send("on_mouse_leave", 0, 0)
    game.screenshot().save(FOLDER / f"{name}.png", optimize=True)


def main():
    game = Game(GameWindow())
    navigation.drive(game.app)
    game.tap("g")
    game.click("Sweep")
    game.click("Run")
    game.until(lambda: game.sees("Pick a value"), PATIENCE)
    shoot(game, "garage-sweep")

    game.click("Plots")
    enter(game, "tires.rear.max_grip", 1.08)
    enter(game, "steering.lock_deg", 70)
    enter(game, "drivetrain.final_drive", 4.3)
    shoot(game, "garage")

    press(game, "Compare")
    game.until(lambda: game.sees("Against"), PATIENCE)
    shoot(game, "compare")
    game.click("Drift lap")
    game.run(15)
    shoot(game, "compare-laps")

    game.tap("esc", "esc")
    game.run()
    game.tap("b", "o", "3")
    game.run(17)
    shoot(game, "quick-panel")
    game.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DRIFT_SANDBOX_HOME"] = home
        main()
