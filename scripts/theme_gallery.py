"""Draws docs/images/themes.jpg: two cars drifting in each theme. Needs a display."""

from pathlib import Path

from PIL import Image, ImageDraw

from sandbox import TICK_RATE, load_car, load_track
from sandbox.app.window import GameWindow
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.typefaces import plain_font
from sandbox.game.robot_lap import robot_lap
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.render.follow_camera import FollowCamera
from sandbox.render.scene import Scene, SceneCar
from sandbox.track.compiled import Track

TRACKS = "mountain-pass", "harbor-loop", "neon-district", "the-wall", "figure-eight", "ice-lake"
CARS = "rookie", "pro", "featherweight", "rally", "gripper", "rookie", "rally"
WIDTH, HEIGHT = 640, 360
GAP, RUN_UP = 45, 4 * TICK_RATE
"""Ticks between the two cars, and for the smoke to gather."""


def slide(frame: Frame) -> float:
    return min(abs(frame.drift_angle), 0.7) * min(frame.speed, 16)


def tandem(paint: Painter, track: Track, chaser: str, leader: str) -> Image.Image:
    """One robot's lap twice over, where it slides the most."""
    frames = robot_lap(load_car("rookie"), track, "drift", keep_frames=True).frames[
        : 26 * TICK_RATE
    ]
    best = max(
        range(RUN_UP, len(frames) - GAP), key=lambda n: slide(frames[n]) + slide(frames[n + GAP])
    )
    scene, camera = Scene(track, "best"), FollowCamera(track)
    scene.shows_tags, setups = False, (load_car(chaser), load_car(leader))
    for tick in range(best - RUN_UP, best + 1, 2):
        cars = [SceneCar(*each) for each in zip(setups, frames[tick::GAP], strict=False)]
        scene.follow_cars(cars)
        camera.follow(frames[tick], 2 / TICK_RATE)
    return scene.photograph(paint, camera.view(Rect(0, 0, WIDTH, HEIGHT)), cars)


def main() -> None:
    window, gallery = GameWindow(), Image.new("RGB", (2 * WIDTH, 3 * HEIGHT))
    for number, name in enumerate(TRACKS):
        track = Track(load_track(name))
        picture = tandem(window.paint, track, CARS[number], CARS[number + 1])
        draw = ImageDraw.Draw(picture)
        draw.rounded_rectangle((10, 10, 94, 38), 6, palette.BACKDROP)
        draw.text((52, 24), str(track.spec.theme), palette.TEXT, plain_font(17, bold=True), "mm")
        gallery.paste(picture, (number % 2 * WIDTH, number // 2 * HEIGHT))
    gallery.save(Path(__file__).parents[1] / "docs" / "images" / "themes.jpg", quality=88)


if __name__ == "__main__":
    main()
