"""The picker and the replays with 1,000 tracks, setups and replays, beside a library with 10.

Needs a display. All figures are CPU milliseconds of the whole process, software OpenGL included.
Cold is the first look at the files; warm has their summaries from an earlier look.
"""

import os
import tempfile
import time

from sandbox.app import navigation
from sandbox.app.window import GameWindow
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.specs import load_car
from sandbox.replay.encoding import encode
from sandbox.replay.replay_files import replay_folder
from tests.app.harness import Game
from tests.benchmarks.frames import cost_of, percentile
from tests.game.driving import lapped

WORDS = "Alpine", "Bay", "Canyon", "Dune", "Estuary", "Forest", "Glacier"


def fill(count, replay):
    """Copies of the bundled tracks and a setup, each with its own name."""
    tracks = [(each.value.name, each.path.read_text("utf-8")) for each in TRACKS.entries()]
    cars = [(load_car("pro").name, CARS.find("pro").read_text("utf-8"))]
    for folder in (TRACKS.folder, CARS.folder, replay_folder()):
        folder.mkdir(parents=True)
    for number in range(count):
        name = f"{WORDS[number % len(WORDS)]} {number}"
        for folder, sources in ((TRACKS.folder, tracks), (CARS.folder, cars)):
            old, text = sources[number % len(sources)]
            (folder / f"{name}.toml").write_text(text.replace(f'"{old}"', f'"{name}"', 1), "utf-8")
        (replay_folder() / f"{name}.replay").write_bytes(replay)


def measure(game, screen, noun):
    def frame(act=lambda: None):
        return cost_of(game.window, lambda: (act(), game.run(), game.window.on_draw()), flip=False)

    def report(name, costs):
        usual, worst = percentile(costs, 50).cpu, percentile(costs, 100).cpu
        print(f"  {noun + ': ' + name:32}{usual:8.1f}{worst:8.1f}")

    def reopen():
        game.restart()
        return frame(lambda: navigation.go_to(game.app, screen))

    if noun != "setup":  # they are listed beside the tracks
        report("first picture, cold", [reopen()])
        start = time.process_time()
        while game.app.jobs.do_next():
            pass
        print(f"  {noun + ': reading, in a worker':32}{1000 * (time.process_time() - start):8.0f}")
        report("taking that up", [frame()])
        report("first picture, warm", [reopen() for _ in range(3)])
    else:
        reopen()
    for _ in range(40):
        frame()
    report("still", [frame() for _ in range(30)])
    field = game.control(f"search {noun}s")
    game.move(field.moved(0, 90))
    steps = [-1] * 40 + [1] * 40
    report(
        "wheel",
        [frame(lambda s=s: game.send("on_mouse_scroll", *game._mouse, 0, s)) for s in steps],
    )
    game.click(field)
    report("typing", [frame(lambda k=k: game.tap(k)) for k in [*"bay", *["backspace"] * 3] * 4])
    game.tap("enter")
    game.press("down")
    report("holding Down", [frame() for _ in range(90)])
    report("letting go", [frame(lambda: game.release("down"))])
    costs = []
    for order in ("Name", "Newest") * 2:
        game.tap("s")
        spot = game.find(order)
        costs.append(frame(lambda spot=spot: game.click(spot)))
    report("sorting", costs)
    report("favorite", [frame(lambda: game.tap("f")) for _ in range(3)])


def main():
    window, replay = GameWindow(), encode(lapped().replay())
    for count in (0, 10, 1000):
        with tempfile.TemporaryDirectory() as home:
            os.environ["DRIFT_SANDBOX_HOME"] = home
            fill(count, replay)
            game = Game(window)
            if count:
                print(f"{f'{count:,} of each':34}{'median':>8}{'worst':>8}")
                for screen, noun in (
                    ("picker", "track"),
                    ("picker", "setup"),
                    ("replays", "replay"),
                ):
                    measure(game, screen, noun)
            else:  # so that neither pays for the imports and the shaders
                for screen in ("picker", "replays"):
                    navigation.go_to(game.app, screen)
                    game.screenshot()
            game.app.close()


if __name__ == "__main__":
    main()
