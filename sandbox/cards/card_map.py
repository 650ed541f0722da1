"""The map on a card: the track from above in the game's colors, with a car sliding on it."""

from itertools import product

import numpy as np
from PIL import Image

from sandbox.cards.card_brush import CardBrush, CardCanvas, CardView
from sandbox.core import palette
from sandbox.core.palette import fade
from sandbox.scenery.car_bodies import color_of
from sandbox.scenery.course import paint_course, paint_place
from sandbox.scenery.dressed_cars import small_car
from sandbox.scenery.roads import paint_roads
from sandbox.scenery.themes import style_of
from sandbox.track.arrays import Vectors, as_vectors, runs, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.gymkhana import box_corners
from sandbox.track.line import Line
from sandbox.track.spec import PROPS
from sandbox.vehicle.setup import CarSetup

_MARGIN = 52
_WORTH_TURNING = 1.15
"""A map stays the way its author drew it, unless turning makes it this much larger."""

# Sizes in pixels. A long circuit's road is drawn wider than life, or it would be a hair.
_NARROWEST_ROAD = 13
_ROOM_FOR_A_CAR = 22
_ARROW_GAP = 230

_WIDEST_CORNER = 120.0
"""The radius, in meters, up to which a bend may have the sliding car."""
_DRIFT_ANGLE = np.radians(38)
# In car lengths.
_TRAIL = 4.5
_FRONT_WHEELS, _REAR_WHEELS = (0.3 + 0.22j, 0.3 - 0.22j), (-0.3 + 0.2j, -0.3 - 0.2j)


def fit_view(track: Track, size: tuple[int, int]) -> CardView:
    """Frames all that can be driven on or judged. Far-off walls and scenery may be cropped."""
    spec = track.spec
    lots = [patch.points for patch in track.patches if patch.road]
    others = (
        *lots,
        *(zone.points for zone in spec.zones),
        spec.clips,
        *(side.points for side in spec.side_roads if side.kind != "street"),
    )
    places = np.concatenate((*map(as_vectors, track.edges), *map(vectors_of, others)))

    def turned_by(degrees: int) -> CardView:
        turn = complex(np.exp(1j * np.radians(degrees)))
        turned = np.conj(places * turn)
        low = complex(turned.real.min(), turned.imag.min())
        span = complex(turned.real.max(), turned.imag.max()) - low
        width, height = (side - 2 * _MARGIN for side in size)
        scale = min(width / max(span.real, 1), height / max(span.imag, 1))
        return CardView(turn * scale, complex(*size) / 2 - (low + span / 2) * scale)

    upright = turned_by(0)
    largest = max(map(turned_by, range(-90, 90, 5)), key=lambda view: view.scale)
    return largest if largest.scale > upright.scale * _WORTH_TURNING else upright


def draw_map(track: Track, view: CardView, size: tuple[int, int]) -> Image.Image:
    """The track as the game shows it, without the props, which move."""
    canvas = _paint_track(track, view, size)
    _judged_marks(canvas, track, view)
    return canvas.picture()


def draw_card_map(track: Track, view: CardView, size: tuple[int, int]) -> Image.Image:
    """With what helps to read it from far away: a wide road, arrows and flags."""
    canvas, line = _paint_track(track, view, size), track.line
    true_width = float(np.median(line.left + line.right)) * view.scale
    width = max(true_width, _NARROWEST_ROAD)
    path = view.pixels(line.places + 0.5j * np.exp(1j * line.heading) * (line.left - line.right))
    onward = np.conj(np.exp(1j * line.heading) * view.factor) / view.scale
    if track.has_road:
        if width > true_width:
            canvas.line(path[::3], width + 4, palette.ROAD_LINE)
            brush, bounds = CardBrush(canvas, view), view.bounds(size)
            for level in range(line.level.max() + 1):
                list(paint_roads(brush, track, bounds, level, None, None, width / true_width))
        for distance in {track.start_line, track.finish_line}:
            index = round(distance / line.spacing)
            _checkers(canvas, path[index], onward[index], width + 10)
    else:
        canvas.line(path, 2, fade(palette.INFO, 0.8))
    _arrows(canvas, path, onward, track.length * view.scale, min(width * 0.2, 8))
    if width >= _ROOM_FOR_A_CAR:
        carried = track.spec.event or (track.spec.challenge and track.spec.challenge.ghost)
        car = carried.car if carried else CarSetup(name="Any")
        _sliding_car(canvas, line, path, min(width * 0.85, 48), car)
    _judged_marks(canvas, track, view)
    for prop, place in zip(track.props, view.pixels(vectors_of(track.props)), strict=True):
        radius = max(PROPS[prop.kind].radius * view.scale, 2.8 if width > 20 else 1.5)
        canvas.dot(place, radius, palette.CONE if prop.kind == "cone" else palette.WALL)
    return canvas.picture()


def _paint_track(track: Track, view: CardView, size: tuple[int, int]) -> CardCanvas:
    canvas = CardCanvas(size, style_of(track.spec).ground[0])
    brush, bounds = CardBrush(canvas, view), view.bounds(size)
    if track.spec.has_scenery:
        list(paint_place(track, None, brush, bounds))
    else:
        paint_course(brush, track, bounds, None)
    return canvas


def _arrows(canvas: CardCanvas, path: Vectors, onward: Vectors, length: float, size: float) -> None:
    count = max(round(length / _ARROW_GAP), 2)
    chevron = np.array([-0.5 - 1j, 0.5, -0.5 + 1j]) * size
    for share in (np.arange(count) + 0.3) / count:
        index = int(share * (len(path) - 1))
        canvas.line(path[index] + chevron * onward[index], size * 0.42, palette.ROAD_LINE)


def _checkers(canvas: CardCanvas, middle: complex, onward: complex, width: float) -> None:
    columns = min(max(round(width / 6), 4), 16)
    square = np.array([0, 1, 1 + 1j, 1j])
    for column, row in product(range(columns), (-1, 0)):
        corners = (square + complex(row, column - columns / 2)) * width / columns
        canvas.polygon(
            middle + corners * onward, (palette.ROAD_LINE, palette.BACKDROP)[(column + row) % 2]
        )


def _judged_marks(canvas: CardCanvas, track: Track, view: CardView) -> None:
    for zone in track.zones:
        canvas.line(view.pixels(as_vectors(zone.line)), 5, palette.JUDGED)
    for clip in view.pixels(vectors_of(track.spec.clips)):
        for radius, color in ((8, palette.WALL), (6.5, palette.JUDGED), (2.5, palette.WALL)):
            canvas.dot(clip, radius, color)
    if track.spec.gymkhana and (stop := track.spec.gymkhana.stop):
        canvas.polygon(view.pixels(box_corners(stop)), fade(palette.CURB, 0.6))


def _sliding_car(
    canvas: CardCanvas, line: Line, path: Vectors, length: float, car: CarSetup
) -> None:
    """`path` holds a pixel for each sample of the line, and `length` is the car's in pixels."""
    corners = [
        span for side in (1, -1) for span in runs(line.curvature * side > 1 / _WIDEST_CORNER)
    ]
    if not corners:
        return
    start, stop = max(corners, key=lambda span: abs(line.curvature[slice(*span)].sum()))
    stop = start + (stop - start) * 3 // 4
    start = max(start, stop - round(_TRAIL * length / abs(path[1] - path[0])))
    if stop - start < 4:
        return
    trail = path[start:stop]
    travel = np.exp(1j * np.angle(np.gradient(trail)))
    buildup = np.linspace(0, 1, len(trail))
    slide = -np.sign(line.curvature[start]) * _DRIFT_ANGLE * np.sqrt(buildup)
    facing = travel * np.exp(1j * slide) * length
    for wheel in _REAR_WHEELS:
        _marks_and_smoke(canvas, trail + wheel * facing, length)
    for wheel in _FRONT_WHEELS:  # the front wheels point where the car is going
        tire = trail[-1] + wheel * facing[-1] + np.array([-0.1, 0.1]) * travel[-1] * length
        canvas.line(tire, 0.09 * length, palette.SKID)
    for shape, color in small_car(car.appearance, 1.0, 0.46, color_of(car)):
        canvas.polygon(trail[-1] + shape * facing[-1], color)


def _marks_and_smoke(canvas: CardCanvas, mark: Vectors, length: float) -> None:
    for index in range(1, len(mark)):
        darkness = min(1.5 * index / len(mark), 0.8)
        canvas.line(mark[index - 1 : index + 1], length * 0.075, fade(palette.SKID, darkness))
    for age in np.linspace(1, 0, 28):
        place = mark[round((len(mark) - 1) * (1 - 0.5 * age))]
        canvas.dot(place, length * (0.09 + 0.26 * age), fade(palette.TEXT, 0.13 * (1 - age) + 0.01))
