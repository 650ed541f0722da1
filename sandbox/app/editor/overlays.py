"""What the editor draws over the map: handles, guides, legends and the list of problems."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from sandbox.app.editor.map_view import DRIFT_COLOR, SEVERITY_COLORS, ColorScale
from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.core.palette import Color, fade
from sandbox.core.text import counted
from sandbox.editor.document import Document
from sandbox.editor.nodes import OUTLINE_LAYERS, ROAD, Node
from sandbox.editor.rows import Button
from sandbox.editor.tools.tool import Caption, Guide, GuideLine, Handle, Tone
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.painter import Painter
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.gui.text_layout import paragraph_height, text_width
from sandbox.gui.view import View
from sandbox.render.camera import Region
from sandbox.track.arrays import Vectors, as_xy, vectors_of
from sandbox.track.problems import Problem
from sandbox.track.spec import Place, TrackSpec

_PROBLEM_ROOM = 160
"""More problems than fit in this height scroll."""
_PROBLEM_MARGINS = 58
"""Beside a message: the insets, its dot and the scroll bar."""
_PROBLEM_HEADING = 34
_LEGEND = (190, 56)
_LEGEND_STEPS = 48


def problems_height(problems: Sequence[Problem], width: float) -> float:
    if not problems:
        return _PROBLEM_HEADING
    row = _problem_row(problems, width)
    rows = min(len(problems), _PROBLEM_ROOM // row + 0.4)  # the cut row shows that there are more
    return _PROBLEM_HEADING + rows * row + theme.GAP


def _problem_row(problems: Sequence[Problem], width: float) -> float:
    """Tall enough for the longest message."""
    longest = max((problem.message for problem in problems), key=len)
    return paragraph_height(longest, theme.CAPTION, width - _PROBLEM_MARGINS) + 12


def draw_offer(ui: Ui, rect: Rect, offer: Button) -> None:
    """A button that stays in view below the panel."""
    ui.paint.rect(rect, palette.PANEL)
    ui.paint.rect(rect._replace(height=1), palette.RAISED)
    ui.block(rect)
    widgets.button(ui, rect.inset(theme.PAD - 2, theme.GAP), offer.label, offer.run, key=offer.key)


def draw_problem_list(
    ui: Ui, rect: Rect, problems: Sequence[Problem], go_to: Callable[[Problem], object]
) -> None:
    paint = ui.paint
    paint.rect(rect, palette.PANEL)
    paint.rect(rect._replace(height=1), palette.RAISED)
    ui.block(rect)
    heading, rest = rect.cut_top(_PROBLEM_HEADING)
    count = counted(len(problems), "problem") if problems else "No problems"
    color = SEVERITY_COLORS[problems[0].severity] if problems else palette.GOOD
    paint.label(count, heading.inset(theme.PAD - 2, 0), theme.STRONG, color)

    def draw_row(row: Rect, problem: Problem) -> None:
        paint.circle(row.x + 2, row.y + 13, 3.5, SEVERITY_COLORS[problem.severity])
        paint.paragraph(problem.message, row.cut_left(12)[1].inset(0, 4), theme.CAPTION)

    if problems:
        height = _problem_row(problems, rect.width)
        scroll_list(ui, rest.inset(6, 0), problems, height, draw_row, go_to, name="problems")


def draw_legend(
    paint: Painter,
    room: Rect,
    title: str,
    scale: ColorScale,
    ends: tuple[str, str],
    drifts: bool = False,
) -> Rect:
    """In the lower left of `room`. Returns the room that is left above it."""
    row, room = room.cut_bottom(_LEGEND[1] + (20 if drifts else 0), theme.GAP)
    card = row._replace(width=_LEGEND[0])
    paint.rect(card, theme.GLASS, theme.PANEL_RADIUS)
    column = Column(card.inset(10, 6), gap=2)
    paint.label(title, column.take(16), theme.CAPTION)
    bar, labels = column.take(6), column.take(18)
    line = np.linspace((bar.x, bar.center_y), (bar.right, bar.center_y), _LEGEND_STEPS + 1)
    paint.polyline(line, scale.colors(np.linspace(scale.low, scale.high, _LEGEND_STEPS)), 6)
    paint.label(ends[0], labels, theme.CAPTION, palette.MUTED)
    paint.label(ends[1], labels, theme.CAPTION, palette.MUTED, "right")
    if drifts:
        swatch, words = column.take(16).cut_left(18, theme.GAP)
        paint.rect(swatch.place(18, 5), DRIFT_COLOR, 2)
        paint.label("Corner it can drift", words, theme.CAPTION)
    return room


def draw_first_steps(ui: Ui, rect: Rect, drive_key: str, others: Sequence[MenuItem]) -> None:
    """Painted on the ground rather than on a card, so that the first click can go anywhere."""
    paint, ink = ui.paint, palette.BACKDROP
    foot, rest = rect.inset(theme.MARGIN).cut_bottom(theme.ROW + 4)
    x, y = rest.center
    paint.polyline(as_xy(_sample_loop(x, y, 90)), fade(ink, 0.09), 34, closed=True)
    for number, place in enumerate(_sample_loop(x, y, 6).tolist(), 1):
        paint.circle(place.real, place.imag, 11, fade(palette.TEXT, 0.85))
        paint.text(str(number), place.real, place.imag, theme.LABEL, ink, "center")
    paint.text("Draw your track", x, y - 22, theme.TITLE, ink, "center")
    paint.text("Click to lay points, then click the first", x, y + 12, color=ink, align="center")
    then = f" {drive_key} drives it." if drive_key else ""
    paint.text(f"to close the loop.{then}", x, y + 32, color=ink, align="center")
    row = foot.place(min(foot.width, 170 * len(others)), foot.height)
    for spot, item in zip(row.columns(len(others)), others, strict=True):
        widgets.button(ui, spot, item.label, item.on_pick, tip=item.key)


def _sample_loop(x: float, y: float, count: int) -> Vectors:
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False) + 0.45
    reach = 1 + 0.09 * np.sin(3 * angles + 1)
    return np.asarray(complex(x, y) + reach * (-235 * np.cos(angles) + 125j * np.sin(angles)))


_TONES: dict[Tone, Color] = {
    "plain": palette.TEXT,
    "active": palette.ACCENT,
    "faint": fade(palette.TEXT, 0.7),
}
_POINT_RADIUS = 5.0
_SMALL_RADIUS = 3.0
_CAPTION_HEIGHT = 22


def draw_nodes(paint: Painter, document: Document, hovered: Node | None) -> None:
    """Road points shrink where they crowd. An outline shows its corners only when picked."""
    spec, track, selected = document.spec, document.track, document.state.selected
    editable, shapes = document.layers.editable, partial(document.layers.shapes, spec)
    radius = _POINT_RADIUS
    if ROAD in editable and spec.points:
        if track:
            radius = clamp(track.length / len(spec.points) / paint.px / 7, 1.2, _POINT_RADIUS)
        else:
            paint.polyline(as_xy(shapes(ROAD).places), palette.TEXT, 2 * paint.px)
        _draw_corner_tips(paint, spec)
        _dots(paint, shapes(ROAD).places, radius, palette.TEXT)
    for layer in {"scenery", "start"}.intersection(editable):
        _dots(paint, shapes(layer).places, _SMALL_RADIUS, palette.TEXT)
    for layer in OUTLINE_LAYERS:
        items = selected[layer].items if layer in selected else []
        if items := items + ([hovered.item] if hovered and hovered.layer == layer else []):
            places, nodes, starts, ends, piece_nodes = shapes(layer)
            held = np.isin(piece_nodes[:, 0], items)
            paint.lines(as_xy(starts[held]), as_xy(ends[held]), palette.ACCENT, paint.px)
            _dots(paint, places[np.isin(nodes[:, 0], items)], _SMALL_RADIUS, palette.TEXT)
    for layer, (_, places) in selected.items():
        _dots(paint, places, radius + 1 if layer == ROAD else _SMALL_RADIUS, palette.ACCENT)


def draw_hover(paint: Painter, place: Place) -> None:
    paint.circle(place.x, place.y, 10 * paint.px, palette.ACCENT, stroke=1.5 * paint.px)


def draw_guides(paint: Painter, guides: Sequence[Guide]) -> None:
    """Dark rims keep them legible on ice and on asphalt alike."""
    for guide in guides:
        if isinstance(guide, GuideLine) and len(guide.points) > 1:
            width = (2.5 if guide.tone == "active" else 1.2) * paint.px
            rim = fade(palette.BACKDROP, 0.45)
            paint.polyline(as_xy(guide.points), rim, width + 2 * paint.px, guide.closed)
            paint.polyline(as_xy(guide.points), _TONES[guide.tone], width, guide.closed)
    for guide in guides:
        if isinstance(guide, Handle):
            size, outer = 9 * paint.px, 12 * paint.px
            paint.box(guide.at.real, guide.at.imag, outer, outer, 0, palette.BACKDROP, size / 3)
            paint.box(guide.at.real, guide.at.imag, size, size, 0, _TONES[guide.tone], size / 5)


def draw_captions(paint: Painter, view: View, guides: Sequence[Guide]) -> None:
    """Outside `paint.world`. Each sits above its place, and inside the map."""
    for guide in guides:
        if isinstance(guide, Caption):
            x, y = view.to_screen(guide.at.real, guide.at.imag)
            width, room = text_width(guide.text, theme.CAPTION) + 16, view.rect.inset(4)
            left = clamp(x - width / 2, room.x, room.right - width)
            top = clamp(y - 14 - _CAPTION_HEIGHT, room.y, room.bottom - _CAPTION_HEIGHT)
            pill = Rect(round(left), round(top), width, _CAPTION_HEIGHT)
            paint.rect(pill, theme.GLASS, theme.RADIUS)
            paint.text(guide.text, *pill.center, theme.CAPTION, align="center")


def _draw_corner_tips(paint: Painter, spec: TrackSpec) -> None:
    """The tip of an exact corner lies off the road: tie it to its neighbors."""
    points = spec.points
    for index, point in enumerate(points):
        if point.radius and (spec.closed or 0 < index < len(points) - 1):
            around = (points[index - 1], point, points[(index + 1) % len(points)])
            paint.polyline(as_xy(vectors_of(around)), fade(palette.TEXT, 0.4), paint.px)


def _dots(paint: Painter, places: Vectors, radius: float, color: Color) -> None:
    assert paint.view
    centers = as_xy(places[Region.shown_by(paint.view).holds(places, 10 * paint.px)])
    paint.circles(centers, radius * 1.3 * paint.px, palette.BACKDROP)
    paint.circles(centers, radius * paint.px, color)
