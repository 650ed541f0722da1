"""The properties of the whole track."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from sandbox.core.surfaces import SURFACES
from sandbox.editor import commands
from sandbox.editor.document import UNTITLED
from sandbox.editor.editor import Editor
from sandbox.editor.edits.road import with_closed
from sandbox.editor.edits.values import limits, revised
from sandbox.editor.rows import Choice, Heading, Number, Row, Text, Toggle, named
from sandbox.storage.fields import limit
from sandbox.track.resizing import with_length
from sandbox.track.spec import MAX_LENGTH, MIN_LENGTH, TrackSpec


def track_rows(editor: Editor) -> Iterator[Row]:
    document, spec = editor.document, editor.document.spec

    def change(field: str, value: Any) -> None:
        document.apply(f"Change {field}", spec=revised(document.spec, **{field: value}))

    def text(field: str, if_empty: str = "") -> Text:
        longest = limit(TrackSpec.model_fields[field], "max_length")
        shown = getattr(spec, field)
        return Text(
            field.capitalize(), shown, longest, lambda new: change(field, new.strip() or if_empty)
        )

    def close(closed: bool) -> None:
        label = "Close the loop" if closed else "Open the loop"
        document.apply(label, spec=with_closed(document.spec, closed))

    def resize(length: float) -> None:
        document.apply("Change length", spec=with_length(document.spec, length))

    yield Heading("Track")
    yield text("name", UNTITLED)
    yield text("author")
    yield text("description")
    if track := document.track:
        yield Number("Length", round(track.length, 1), "m", (MIN_LENGTH, MAX_LENGTH), resize)
    yield Number("Width", spec.width, "m", limits(TrackSpec, "width"), partial(change, "width"))
    yield Choice("Road", spec.surface, named(SURFACES), partial(change, "surface"))
    yield Choice("Runoff", spec.runoff, named(SURFACES), partial(change, "runoff"))
    yield Toggle("Closed loop", spec.closed, close)
    if track:
        yield commands.REVERSE.row(editor)
