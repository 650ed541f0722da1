"""A few seconds of a replay as an animated GIF, drawn without a window.

It is drawn from the recorded poses, so it needs no simulation and works on every intact replay.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from math import radians
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from sandbox.cards.card_brush import CardView
from sandbox.cards.card_map import draw_map
from sandbox.cards.lettering import fit
from sandbox.core import palette
from sandbox.core.clock import TICK
from sandbox.core.errors import SandboxError
from sandbox.core.palette import Color, fade
from sandbox.core.text import clock_text
from sandbox.core.typefaces import plain_font
from sandbox.formats.files import open_atomically
from sandbox.formats.privacy import name_for_sending
from sandbox.replay.ghost import Ghost
from sandbox.replay.model import Replay
from sandbox.scenery.car_bodies import rival_colors
from sandbox.scenery.dressed_cars import small_car
from sandbox.scenery.light import SHADOW_FALL
from sandbox.track.arrays import Vectors, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.spec import PROPS

WIDTH, HEIGHT = 560, 320
PIXELS_A_METER = 8.0
FRAME_TIME = 0.05
"""A GIF counts in hundredths of a second."""
USUAL_SECONDS, MAX_SECONDS = 30.0, 60.0
"""Pillow holds every frame until the end, at 3.6 MB for each second."""

SLIDING = radians(12)
TRAIL_FRAMES, SMOKE_FRAMES = 50, 14
_TILE = 640
_OVERSAMPLING = 2
_CAPTION_HEIGHT = 26
_TIRE = np.array([0.36 + 0.16j, -0.36 + 0.16j, -0.36 - 0.16j, 0.36 - 0.16j])


def save_clip(
    replay: Replay,
    path: Path,
    start: float = 0.0,
    end: float | None = None,
    car_index: int = 0,
    progress: Callable[[float], None] | None = None,
) -> float:
    """Follows one car from `start` to `end`, in seconds of the run. Gives the clip's length."""
    end = min(start + USUAL_SECONDS if end is None else end, replay.duration)
    if not 0 <= start < end:
        raise SandboxError(
            f"A clip must start before it ends, within the run's {replay.duration:.1f} s."
        )
    if end - start > MAX_SECONDS:
        raise SandboxError(f"A clip may last {MAX_SECONDS:.0f} s at most, not {end - start:.0f} s.")
    times = np.arange(start - TRAIL_FRAMES * FRAME_TIME, end + TICK / 2, FRAME_TIME).clip(min=0)
    painter = ClipPainter(replay, times, car_index)
    numbers = range(TRAIL_FRAMES, len(times))
    colors = _palette_of(map(painter.picture, numbers[:: len(numbers) // 8 + 1]))

    def frame(number: int) -> Image.Image:
        if progress:
            progress(numbers.index(number) / len(numbers))
        return painter.picture(number).quantize(palette=colors, dither=Image.Dither.NONE)

    with open_atomically(path) as file:
        frame(numbers[0]).save(
            file,
            "GIF",
            save_all=True,
            append_images=map(frame, numbers[1:]),
            duration=round(FRAME_TIME * 1000),
            loop=0,
            optimize=False,
        )
    return end - start


class CarPath:
    """One car at each of a clip's frames. Places are complex numbers, in meters."""

    def __init__(self, ghost: Ghost, times: Iterable[float], color: Color) -> None:
        self.body, self.color = ghost.car.body, color
        self.shapes = small_car(ghost.car.appearance, self.body.length, self.body.width, color)
        x, y, heading, self.steer = np.array(
            [(*ghost.pose_at(time), ghost.steer_at(time)) for time in times]
        ).T
        self.places, self.facing = x + 1j * y, np.exp(1j * heading)
        velocity = np.gradient(self.places, FRAME_TIME)
        is_driving = (abs(velocity) > 3) & (abs(velocity) < 120)  # a reset is a jump, not a slide
        self.drift_angle = np.angle(velocity / self.facing) * is_driving
        self.is_sliding = abs(self.drift_angle) > SLIDING

    def wheels(self, number: int, ahead: float) -> Vectors:
        offsets = ahead + np.array([0.5j, -0.5j]) * self.body.track_width
        return np.asarray(self.places[number] + offsets * self.facing[number])


class ClipPainter:
    def __init__(self, replay: Replay, times: Iterable[float], car_index: int) -> None:
        self._times, self._track = list(times), Track(replay.track)
        self._cars = [
            CarPath(Ghost(replay, index, whole_run=True), self._times, color)
            for index, color in enumerate(rival_colors([car.setup for car in replay.cars]))
        ]
        self._followed = self._cars[car_index]
        title = f"{replay.cars[car_index].label} · {name_for_sending(replay.track)}"
        self._title = fit(title, range(14, 11, -1), WIDTH - 130, 1, bold=True)
        self._font = plain_font(14, bold=True)
        self._tile = lru_cache(16)(self._draw_tile)

    def picture(self, number: int) -> Image.Image:
        center = np.conj(self._followed.places[number]) * PIXELS_A_METER
        left, top = round(center.real) - WIDTH // 2, round(center.imag) - HEIGHT // 2
        size = WIDTH * _OVERSAMPLING, HEIGHT * _OVERSAMPLING
        image = self._map(left, top).resize(size, Image.Resampling.NEAREST)
        view = CardView(PIXELS_A_METER * _OVERSAMPLING, -complex(left, top) * _OVERSAMPLING)
        draw = ImageDraw.Draw(image, "RGBA")
        for layer, car in product((_draw_marks, _draw_smoke, _draw_car), self._cars):
            layer(draw, view, car, number)
        image = image.reduce(_OVERSAMPLING)
        self._draw_caption(ImageDraw.Draw(image), number)
        return image

    def _map(self, left: int, top: int) -> Image.Image:
        image = Image.new("RGB", (WIDTH, HEIGHT))
        columns = range(left // _TILE * _TILE, left + WIDTH, _TILE)
        for x, y in product(columns, range(top // _TILE * _TILE, top + HEIGHT, _TILE)):
            image.paste(self._tile(x, y), (x - left, y - top))
        return image

    def _draw_tile(self, x: int, y: int) -> Image.Image:
        """With the props where they began."""
        view, props = CardView(PIXELS_A_METER, -complex(x, y)), self._track.props
        tile = draw_map(self._track, view, (_TILE, _TILE))
        draw = ImageDraw.Draw(tile)
        for prop, place in zip(props, view.pixels(vectors_of(props)), strict=True):
            radius = max(PROPS[prop.kind].radius * PIXELS_A_METER, 2.0)
            color = palette.CONE if prop.kind == "cone" else palette.WALL
            draw.circle((place.real, place.imag), radius, color)
        return tile

    def _draw_caption(self, draw: ImageDraw.ImageDraw, number: int) -> None:
        middle, car = HEIGHT - _CAPTION_HEIGHT // 2, self._followed
        draw.rectangle((0, HEIGHT - _CAPTION_HEIGHT, WIDTH, HEIGHT), palette.BACKDROP)
        self._title.write(draw, (10, middle), "".join(self._title.lines), palette.TEXT, "lm")
        clock = clock_text(self._times[number])
        draw.text((WIDTH - 62, middle), clock, palette.MUTED, self._font, "lm")
        if car.is_sliding[number]:
            angle = f"{abs(np.degrees(car.drift_angle[number])):.0f}°"
            draw.text((WIDTH - 74, middle), angle, palette.ACCENT, self._font, "rm")


def _draw_marks(draw: ImageDraw.ImageDraw, view: CardView, car: CarPath, number: int) -> None:
    for earlier in range(number - TRAIL_FRAMES, number):
        if car.is_sliding[earlier : earlier + 2].all():
            color = fade(palette.SKID, 0.5 * min(1, 2 - 2 * (number - earlier) / TRAIL_FRAMES))
            ends = [car.wheels(n, -car.body.to_rear_axle) for n in (earlier, earlier + 1)]
            for mark in np.transpose(ends):
                draw.line(_pixels(view, mark), color, round(0.28 * view.scale))


def _draw_smoke(draw: ImageDraw.ImageDraw, view: CardView, car: CarPath, number: int) -> None:
    for age in range(SMOKE_FRAMES, 0, -1):
        if car.is_sliding[number - age]:
            color = fade(palette.TEXT, 0.16 * (1 - age / SMOKE_FRAMES) + 0.02)
            for puff in _pixels(view, car.wheels(number - age, -car.body.to_rear_axle)):
                draw.circle(puff, (0.5 + 0.09 * age) * view.scale, color)


def _draw_car(draw: ImageDraw.ImageDraw, view: CardView, car: CarPath, number: int) -> None:
    body, place, facing = car.body, car.places[number], car.facing[number]
    for wheel in car.wheels(number, body.to_front_axle):
        tire = wheel + _TIRE * facing * np.exp(1j * car.steer[number])
        draw.polygon(_pixels(view, tire), palette.SKID)
    middle = place + (body.to_front_axle - body.to_rear_axle) / 2 * facing
    draw.polygon(
        _pixels(view, middle + SHADOW_FALL / 2 + car.shapes[0][0] * facing), palette.SHADOW
    )
    for outline, color in car.shapes:
        draw.polygon(_pixels(view, middle + outline * facing), color)


def _pixels(view: CardView, places: Vectors) -> list[tuple[float, float]]:
    return [(pixel.real, pixel.imag) for pixel in view.pixels(places).tolist()]


def _palette_of(samples: Iterable[Image.Image]) -> Image.Image:
    """One palette for the whole clip, so that colors do not flicker."""
    stacked = Image.fromarray(np.concatenate([np.asarray(sample) for sample in samples]))
    return stacked.quantize(255, Image.Quantize.MAXCOVERAGE)
