"""Whether the window stays responsive while the lab works, beside the idle garage's frames.

Needs a display. Frames are paced at 60 a second, and a still screen rests, as in the game.
"""

import os
import tempfile
import time

from sandbox.app import navigation
from sandbox.app.window import GameWindow
from sandbox.formats.specs import load_car
from sandbox.lab.garage.main_metrics import main_cells
from tests.app.garage.editing import enter, press
from tests.app.harness import Game
from tests.benchmarks.frames import RATE, cost_of, percentile

STILL_FRAMES = 180


def watch(game, name, act, is_done):
    """`act` is part of the first frame, and the frame that takes up the result is the last."""

    def frame():
        game.run()
        game.window.draw(1 / RATE)

    start = time.perf_counter()
    costs = [cost_of(game.window, lambda: (act(), frame()), flip=False)]
    while not is_done(costs):
        time.sleep(max(0.0, 1 / RATE - costs[-1].frame / 1000))
        costs.append(cost_of(game.window, frame, flip=False))
    usual, worst = percentile(costs, 50), percentile(costs, 100)
    figures = usual.frame, worst.frame, usual.python, worst.python, usual.cpu
    print(f"{name:22}{time.perf_counter() - start:8.1f}", *(f"{each:13.1f}" for each in figures))


def main():
    game = Game(GameWindow())
    game.use_processes()
    game.window.set_vsync(False)
    navigation.drive(game.app)
    game.screenshot()
    columns = "median ms", "worst ms", "median Python", "worst Python", "median CPU"
    print(f"{'':22}{'seconds':>8}", *(f"{each:>13}" for each in columns))

    def a_while(costs):
        return len(costs) >= STILL_FRAMES

    def idle(_costs):
        return not game.app.jobs.busy

    watch(game, "open the garage", lambda: game.tap("g"), a_while)
    watch(game, "idle garage", lambda: None, a_while)
    slider = game.control("tires.rear.max_grip slider")
    game.mouse_down(slider)

    def drag(costs):
        game.drag_to((slider.center[0] - len(costs) / 6, slider.center_y))
        return a_while(costs)

    watch(game, "drag a slider", lambda: None, drag)
    watch(game, "let it go", game.mouse_up, idle)
    game.tap("ctrl+z")
    enter(game, "steering.lock_deg", 45)
    watch(game, "compare two setups", lambda: press(game, "Compare"), idle)
    watch(game, "play their laps", lambda: game.click("Drift lap"), a_while)
    game.tap("esc")
    watch(game, "default tune", lambda: (game.click("Tune"), game.click("Start tuning")), idle)
    game.app.close()
    for name in "rookie", "pro":
        start = time.process_time()
        main_cells(car := load_car(name), car)
        print(f"The main metrics of {name} take {time.process_time() - start:.2f} s of CPU")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DRIFT_SANDBOX_HOME"] = home
        main()
