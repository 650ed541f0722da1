"""The ruler, and the tool that places the tracing picture and gives it its scale."""

from cmath import phase
from math import degrees

import numpy as np

from sandbox.editor.document import Tracing
from sandbox.editor.nodes import limits, position, put_at, revised
from sandbox.editor.picking import distance_by_road, road_spot
from sandbox.editor.pointer import MapPointer
from sandbox.editor.road_profile import values_at
from sandbox.editor.rows import Button, Note, Number, Row
from sandbox.editor.tools.tool import Caption, Drag, Guide, GuideLine, Handle, Tool
from sandbox.track.spec import MAX_LENGTH


class RulerTool(Tool):
    name = "Ruler"
    key = "N"
    icon = "M2.5 16 L16 2.5 L21.5 8 L8 21.5 Z M7 11.5 L9.5 14 M10 8.5 L11.5 10 M13 5.5 L15.5 8"
    hints = (("Drag, or click twice", "measure"), ("Shift", "snap the angle"), ("Esc", "clear"))

    def press(self, pointer: MapPointer) -> Drag | None:
        if len(self.marks) == 1:
            self.marks.append(pointer.snapped(anchor=self.marks[0]))
            return None
        start = pointer.snapped()
        self.marks = [start]

        def move(pointer: MapPointer) -> list[Guide]:
            self.marks = [start, pointer.snapped(anchor=start)]
            return self.guides(pointer)

        return Drag("Measure", move)

    def guides(self, pointer: MapPointer) -> list[Guide]:
        if not self.marks:
            return [Handle(pointer.snapped(), "faint")]
        start, end = [*self.marks, pointer.snapped(anchor=self.marks[0])][:2]
        text = "  ·  ".join(self._readings(start, end))
        return [GuideLine([start, end]), Handle(start), Handle(end), Caption(end, text)]

    def _readings(self, start: complex, end: complex) -> list[str]:
        readings = [f"{abs(start - end):,.1f} m", f"{degrees(phase(end - start)):z.0f}°"]
        track = self.document.track
        if track is None or not track.has_road:
            return readings
        first, last = road_spot(track, start), road_spot(track, end)
        if max(first.beyond_edge, last.beyond_edge) <= 0:
            way = distance_by_road(track, first.distance, last.distance)
            readings.append(f"{abs(way):,.1f} m by road")
            if track.height:
                low, high = values_at(track, "z", np.array([first.distance, last.distance]))
                readings.append(f"{abs(high - low):.1f} m {'up' if high >= low else 'down'}")
        return readings


class TraceTool(Tool):
    name = "Picture"
    key = "T"
    icon = "M3 5 H21 V19 H3 Z M3 17 L9 11 L14 16 L17 13 L21 17 M16 9 H16.1"
    hints = (("Drag", "move the picture"), ("Click two spots", "then type their distance"))

    def press(self, pointer: MapPointer) -> Drag | None:
        tracing, pressed = self.document.state.tracing, pointer
        if tracing is None:
            return None

        def move(pointer: MapPointer) -> list[Guide]:
            self.document.preview(
                tracing=put_at(tracing, position(tracing) + pointer.at - pressed.at)
            )
            return []

        def release() -> None:
            if self.document.state.tracing is not tracing:
                self.marks = []
            elif len(self.marks) == 1 and not pressed.touches(self.marks[0]):
                self.marks.append(pressed.at)
            else:
                self.marks = [pressed.at]

        return Drag("Move the picture", move, release)

    def guides(self, pointer: MapPointer) -> list[Guide]:
        if not self.marks:
            return []
        start, end = [*self.marks, pointer.at][:2]
        text = "Type the real distance in the panel" if self.marks[1:] else "Click the second spot"
        return [GuideLine([start, end]), Handle(start), Handle(end), Caption(end, text)]

    def options(self) -> list[Row]:
        tracing = self.document.state.tracing
        if tracing is None:
            return [Note("Drop a map or a sketch on the window, or choose File › Trace a picture.")]
        return [
            self._scale_row(tracing),
            self._field_row(tracing, "Picture width", "width", "m"),
            self._field_row(tracing, "Opacity", "opacity", "%"),
            Button("Remove the picture", lambda: self._show(None)),
        ]

    def _scale_row(self, tracing: Tracing) -> Row:
        if len(self.marks) < 2:
            return Note("To set the scale, click two spots whose real distance you know.")
        start, end = self.marks

        def scale(meters: float) -> None:
            """About the first spot, which stays where it is."""
            factor = meters / abs(start - end)
            middle = start + (position(tracing) - start) * factor
            self._show(put_at(tracing, middle, width=tracing.width * factor))

        return Number("Real distance", abs(start - end), "m", (0.1, MAX_LENGTH), scale)

    def _field_row(self, tracing: Tracing, label: str, field: str, unit: str) -> Row:
        def change(value: float) -> None:
            self._show(revised(tracing, **{field: value}))

        return Number(label, getattr(tracing, field), unit, limits(Tracing, field), change)

    def _show(self, tracing: Tracing | None) -> None:
        self.marks = []
        self.document.apply("Change the picture", tracing=tracing)
