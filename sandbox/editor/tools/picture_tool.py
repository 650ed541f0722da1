"""Place the tracing picture, and give it its scale."""

from sandbox.editor.document import Tracing, calibrated
from sandbox.editor.guides import Caption, Guide, GuideLine, Handle
from sandbox.editor.nodes import limits, position, revised
from sandbox.editor.pointer import MapPointer
from sandbox.editor.rows import Button, Note, Number, Row
from sandbox.editor.tools.tool import Drag, Tool
from sandbox.track.spec import MAX_LENGTH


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
            x, y = position(tracing) + pointer.at - pressed.at
            self.document.preview(tracing=revised(tracing, x=x, y=y))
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
            self._show(calibrated(tracing, start, end, meters))

        return Number("Real distance", start.get_distance(end), "m", (0.1, MAX_LENGTH), scale)

    def _field_row(self, tracing: Tracing, label: str, field: str, unit: str) -> Row:
        def change(value: float) -> None:
            self._show(revised(tracing, **{field: value}))

        return Number(label, getattr(tracing, field), unit, limits(Tracing, field), change)

    def _show(self, tracing: Tracing | None) -> None:
        self.marks = []
        self.document.apply("Change the picture", tracing=tracing)
