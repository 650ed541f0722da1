"""Makes the pictures of docs/setups.md, by working the real garage with mouse and keys."""

from sandbox.app import navigation
from scripts import pictures
from tests.app.garage.editing import enter

PATIENCE = 400


def shoot(game, name):
    game.send("on_mouse_leave", 0, 0)
    pictures.shoot(game, name)


def main(game):
    navigation.drive(game.app)
    game.tap("g")
    game.click("Sweep")
    game.click("Run")
    game.until(lambda: game.sees("Pick a value"), PATIENCE)
    shoot(game, "garage-sweep")

    game.click("Car")
    enter(game, "tires.rear.max_grip", 1.08)
    enter(game, "steering.lock_deg", 70)
    enter(game, "drivetrain.final_drive", 4.3)
    game.until(lambda: not game.app.jobs.busy, PATIENCE)
    shoot(game, "garage")

    game.tap("esc")
    game.run()
    game.tap("b", "o", "3")
    game.run(17)
    shoot(game, "quick-panel")


if __name__ == "__main__":
    with pictures.new_game() as game:
        main(game)
