"""Shows what an import made of a file, over the file's own lines, before the track is kept."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from pyglet.window import mouse

from sandbox.app.application import App, Screen
from sandbox.app.editor.editor_input import is_same_spot
from sandbox.app.editor.map_view import Viewport, draw_direction
from sandbox.app.editor.properties_panel import draw_panel
from sandbox.app.jobs import Job
from sandbox.app.review.track_overview import draw_line_legend
from sandbox.core import palette
from sandbox.core.palette import fade
from sandbox.editor.document import compiled
from sandbox.editor.layers import Layers
from sandbox.editor.pointer import REACH_PIXELS
from sandbox.editor.rows import Button, Choice, Heading, Note, Number, Row, Text, Toggle
from sandbox.gui import dialogs, file_dialog, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Pointer
from sandbox.gui.hints import hint_bar
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.importers import terrain_tiles
from sandbox.importers.any_source import holds_heights, import_road
from sandbox.importers.source import HEIGHT_SUFFIXES, ONLINE, Imported, ImportOptions
from sandbox.render.camera import Region
from sandbox.render.targets import draw_tag
from sandbox.track.arrays import as_xy
from sandbox.track.compiled import Track
from sandbox.track.spec import MAX_LENGTH, MAX_WIDTH, MIN_LENGTH, MIN_WIDTH, TrackSpec

_PANEL_WIDTH = 360
_LONGEST_ROUTE = 500
_LEGEND = {"The track": palette.ACCENT, "The file’s lines": palette.TEXT}
_SURROUNDINGS = {"areas": fade(palette.INFO, 0.45), "buildings": palette.FAINT}


class ImportScreen(Screen):
    """`on_keep` gets the track once this screen has closed."""

    def __init__(self, app: App, path: Path, on_keep: Callable[[TrackSpec], object]) -> None:
        super().__init__(app)
        self._path, self._on_keep = path, on_keep
        self.result: Imported | None = None
        self._track: Track | None = None
        self._source = np.zeros((2, 0, 2))
        """The start and the end of each straight piece of the file's lines."""
        self._viewport, self._layers = Viewport(), Layers()
        self._options = self._accepted = ImportOptions()
        """Those asked for last, and those that gave the result on show."""
        self._refusal = ""
        self._pressed = Pointer(0, 0)
        self._fetched = 1.0
        """The share of the terrain tiles that have arrived."""
        self._job = self._start()

    @property
    def view(self) -> View:
        return self._viewport.view(self._areas()[1])

    @property
    def is_working(self) -> bool:
        return self._job.running

    # Importing

    def _start(self) -> Job:
        self._fetched = 1.0
        return self.app.jobs.start(
            import_road, str(self._path), self._options,
            on_done=self._take, on_progress=self._show_fetched, on_error=self._refuse,
        )  # fmt: skip

    def _show_fetched(self, share: float) -> None:
        self._fetched = share

    def _import_again(self, **changes: Any) -> None:
        self._job.cancel()
        self._options, self._refusal = replace(self._options, **changes), ""
        self._job = self._start()

    def _take(self, result: Imported) -> None:
        before, is_other_layout = self.result, self._options.layout != self._accepted.layout
        if before is None or self._options.heights != self._accepted.heights:
            self.ui.focused = None  # so that Enter now keeps the track
        was_in_view = self._is_course_in_view()
        self.result, self._track, self._accepted = result, compiled(result.track), self._options
        lines = [np.zeros(0, dtype=complex), *result.source_lines]
        ends = [line[:-1] for line in lines], [line[1:] for line in lines]
        self._source = np.array([as_xy(np.concatenate(each)) for each in ends])
        is_new = before is None or before.scale != result.scale or is_other_layout
        if self._track and (is_new or (was_in_view and not self._is_course_in_view())):
            self._viewport.fit(self.view.rect, self._track.bounds)

    def _is_course_in_view(self) -> bool:
        return bool(self._track and Region.shown_by(self.view).holds(self._track.line.places).all())

    def _refuse(self, message: str) -> None:
        """The last good result stays on show."""
        self._options, self._refusal = self._accepted, message.removeprefix(f"{self._path}: ")
        if self.result is None:
            self.close()
            self.app.toast(message, "bad")

    def _keep(self) -> None:
        if self.result:
            self.close()
            self._on_keep(self.result.track)

    def on_close(self) -> None:
        self._job.cancel()

    # The panel

    def _rows(self, result: Imported) -> Iterator[Row]:
        report, options = result.report, self._options
        if self._refusal:
            yield Note(f"Not changed: {self._refusal}", is_warning=True)
        if len(result.layouts) > 1:
            names = {each.name: f"{each.name}, {each.length:,.0f} m" for each in result.layouts}
            yield Choice("Layout", result.layouts[0].name, names, self._choose_layout)
        if result.streets is not None:
            yield from self._route_rows(result.streets)
        if result.origin:
            yield from self._height_rows()
        yield Heading("What was understood")
        warnings_first = sorted(report.lines(), key=lambda line: not line.startswith("warning"))
        for line in warnings_first:
            yield Note(line[0].upper() + line[1:], is_warning=line.startswith("warning"))
        yield Heading("Adjust")
        yield self._size_row("width", (MIN_WIDTH, MAX_WIDTH))
        yield self._size_row("length", (MIN_LENGTH, MAX_LENGTH))
        yield Toggle("Closed loop", result.track.closed, partial(self._set, "closed"))
        yield Toggle("Flat, without heights", options.flat, self._set_flat)

    def _size_row(self, field: str, allowed: tuple[float, float]) -> Row:
        value, change = getattr(self._options, field), partial(self._set, field)
        clear = partial(change, None)
        return Number(field.capitalize(), value, "m", allowed, change, clear, "as in the file")

    def _route_rows(self, streets: list[str]) -> Iterator[Row]:
        via = self._options.via
        yield Heading("Choose the course")
        yield Note("Click the map where it should pass, or name its streets, in driving order.")
        if streets:
            yield Text(
                "Streets, with commas between", ", ".join(via), _LONGEST_ROUTE, self._type_streets
            )
            offered = {"": "Choose…"} | {name: name for name in sorted(streets)}
            yield Choice("Add a street", "", offered, self._add_street)
        if via or self._options.via_points:
            yield Button(
                "Back to the suggested course", partial(self._route, via=(), via_points=())
            )

    def _height_rows(self) -> Iterator[Row]:
        yield Heading("Real hills")
        if self._options.heights:
            yield Button("Remove the real heights", partial(self._set, "heights", None))
            return
        yield Button("Heights from an SRTM or GeoTIFF file…", self._ask_for_heights)
        if terrain_tiles.address():
            yield Button(f"Fetch heights from {terrain_tiles.host()}…", self._ask_to_fetch)

    def _ask_for_heights(self) -> None:
        title, folder = "Choose a file of heights", self._path.parent
        file_dialog.ask_open(self.app, title, folder, HEIGHT_SUFFIXES, self._take_heights)

    def _ask_to_fetch(self) -> None:
        answers = {"Fetch": partial(self._take_heights, ONLINE)}
        dialogs.confirm(self.app, "Fetch heights online?", terrain_tiles.what_is_sent(), answers)

    def _take_heights(self, heights: Path | str) -> None:
        self._import_again(heights=str(heights), flat=False)

    def on_drop(self, path: Path) -> bool:
        if is_taken := holds_heights(path):
            self._take_heights(path)
        return is_taken

    def _set_flat(self, flat: bool) -> None:
        self._import_again(flat=flat, heights=None)

    def _set(self, field: str, value: object) -> None:
        self._import_again(**{field: value})

    def _choose_layout(self, name: str) -> None:
        self._import_again(layout=name, via=(), via_points=())

    def _route(self, **changes: Any) -> None:
        self._import_again(layout=None, **changes)

    def _add_street(self, name: str) -> None:
        if name:
            self._route(via=(*self._options.via, name))

    def _type_streets(self, text: str) -> None:
        self._route(via=tuple(filter(None, map(str.strip, re.split("[,;]", text)))))

    # The map

    def on_press(self, pointer: Pointer) -> None:
        self._pressed = pointer

    def on_drag(self, pointer: Pointer) -> None:
        self._viewport.pan(pointer.dx, pointer.dy)

    def on_release(self, pointer: Pointer) -> None:
        """A click adds a place to pass, or removes the one that is there."""
        result, view = self.result, self.view
        is_click = pointer.button == mouse.LEFT and is_same_spot(self._pressed, pointer)
        if result and result.streets is not None and is_click:
            at = complex(*view.to_world(pointer.x, pointer.y)) / result.scale
            places = self._options.via_points
            reach = REACH_PIXELS / view.zoom / result.scale
            others = tuple(place for place in places if abs(place - at) > reach)
            self._route(via_points=others if others != places else (*places, at))

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        self._viewport.zoom(steps, complex(*self.view.to_world(pointer.x, pointer.y)))

    # Drawing

    def _areas(self) -> tuple[Rect, Rect, Rect, Rect]:
        """The title, the map, the panel and the hints."""
        hints, rest = self.ui.bounds.cut_bottom(theme.HINT_BAR)
        title, rest = rest.cut_top(theme.ROW + 2 * theme.GAP)
        panel, area = rest.cut_right(_PANEL_WIDTH)
        return title, area, panel, hints

    def draw(self, ui: Ui) -> None:
        (title, area, panel, hints), paint, result = self._areas(), ui.paint, self.result
        if result:
            with paint.clip(area), paint.world(self.view):
                self._draw_map(paint, result)
            draw_line_legend(paint, area, _LEGEND)
        if self._track and self._track.height > 1:
            _draw_profile(paint, area.inset(theme.PAD).place(300, 84, 1, 1), self._track)
        if self.is_working:
            self._draw_banner(ui, area.inset(theme.PAD))
        for bar in (title, hints):
            paint.rect(bar, palette.PANEL)
            ui.block(bar)
        keep, rest = title.inset(theme.PAD, theme.GAP).cut_right(140, theme.GAP)
        cancel, rest = rest.cut_right(88, theme.GAP)
        paint.label(f"Import {self._path.name}", rest, theme.HEADING)
        is_ready = result is not None and not self.is_working
        widgets.button(ui, keep, "Keep this track", self._keep, primary=True, enabled=is_ready)
        widgets.button(ui, cancel, "Cancel", self.close)
        draw_panel(ui, panel, list(self._rows(result)) if result else [])
        takes_clicks = result is not None and result.streets is not None
        clicks = [("Click", "pass here, or remove the mark")] if takes_clicks else []
        keys = [*clicks, ("Drag", "pan"), ("Wheel", "zoom"), ("Esc", "cancel")]
        hint_bar(ui, keys, hints.inset(theme.PAD, 0))

    def _draw_banner(self, ui: Ui, area: Rect) -> None:
        is_fetching = self._fetched < 1
        banner = area.place(200, theme.ROW + 16 * is_fetching, down=0 if self.result else 0.5)
        ui.paint.rect(banner, palette.PANEL, theme.PANEL_RADIUS)
        words, bar = banner.cut_top(theme.ROW)
        ui.paint.label("Fetching heights…" if is_fetching else "Importing…", words, align="center")
        if is_fetching:
            widgets.progress_bar(ui, bar.inset(theme.PAD, 5).cut_top(6)[0], self._fetched)

    def _draw_map(self, paint: Painter, result: Imported) -> None:
        for layer, color in _SURROUNDINGS.items():
            shapes = self._layers.shapes(result.track, layer)
            paint.lines(as_xy(shapes.starts), as_xy(shapes.ends), color, paint.px)
        paint.lines(self._source[0], self._source[1], fade(palette.TEXT, 0.8), 1.2 * paint.px)
        if track := self._track:
            for side, road in zip(track.spec.side_roads, track.side_roads, strict=True):
                if side.kind != "street":
                    paint.polyline(
                        road.line.xy, fade(palette.ACCENT, 0.3), max(side.width, 4 * paint.px)
                    )
            step = max(1, int(2 * paint.px / track.line.spacing))
            width = np.maximum(track.line.left + track.line.right, 7 * paint.px)[::step]
            course = np.vstack((track.line.xy[::step], track.line.xy[-1:]))
            paint.polyline(course, fade(palette.ACCENT, 0.6), width)
            x, y, _ = track.pose_at(0)
            paint.circle(x, y, 5 * paint.px, palette.GOOD)
            draw_direction(paint, track, palette.GOOD)
        for number, place in enumerate(self._options.via_points, 1):
            draw_tag(paint, place * result.scale, str(number), palette.INFO, palette.BACKDROP)


def _draw_profile(paint: Painter, rect: Rect, track: Track) -> None:
    """The road's height from start to finish."""
    paint.rect(rect, palette.PANEL, theme.PANEL_RADIUS)
    words, plot = rect.inset(theme.GAP + 4, theme.GAP).cut_top(20, 4)
    heights = track.line.z[:: len(track.line.z) // 150 + 1]
    low, high = track.line.z.min(), track.line.z.max()
    paint.label(f"Height: {low:,.0f} to {high:,.0f} m", words, theme.CAPTION, palette.MUTED)
    x = np.linspace(plot.x, plot.x + plot.width, len(heights))
    y = plot.y + plot.height * (high - heights) / (high - low)
    paint.polyline(np.column_stack((x, y)), palette.ACCENT, 2)
