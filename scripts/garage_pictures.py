"""Makes the picture in docs/setups.md, by working the real garage with mouse and keys."""

from sandbox.app import navigation
from scripts import pictures
from tests.app.garage.editing import enter

PATIENCE = 400


def main(game):
    navigation.drive(game.app)
    game.tap("g")
    enter(game, "tires.rear.max_grip", 1.08)
    enter(game, "steering.lock_deg", 70)
    enter(game, "drivetrain.final_drive", 4.3)
    game.until(lambda: not game.app.jobs.busy, PATIENCE)
    game.send("on_mouse_leave", 0, 0)
    pictures.shoot(game, "garage")


if __name__ == "__main__":
    with pictures.new_game() as game:
        main(game)
