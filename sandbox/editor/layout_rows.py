"""The panel's rows for a track's layouts."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from sandbox.editor import layout_edits
from sandbox.editor.document import Document
from sandbox.editor.fields import Fields
from sandbox.editor.nodes import NOTHING, revised
from sandbox.editor.rows import Button, Choice, Note, Row, Toggle
from sandbox.track.spec import TrackSpec


def layout_choice(document: Document) -> Choice:
    names = dict(
        zip((None, *range(len(document.venue.layouts))), document.venue.layout_names, strict=True)
    )
    return Choice("Layout", document.layout, names, document.show_layout)


def main_layout_rows(document: Document) -> Iterator[Row]:
    venue = document.venue
    track = Fields(
        document, [venue], lambda **fields: layout_edits.with_main(document.venue, **fields)
    )
    yield track.text("layout_name", venue.layout_name)._replace(label="Layout name")
    yield track.toggle("Barriers", "barriers")
    yield from _open_links(document)


def _open_links(document: Document) -> Iterator[Row]:
    """A link that was drawn for another layout is seldom meant as a shortcut on the main road."""
    venue = document.venue
    links = [side for side in venue.side_roads if side.counts_for_lap and side.kind != "pit"]

    def close() -> None:
        document.apply("Change barriers", spec=revised(document.venue, barriers=True))

    if venue.layouts and links and not venue.barriers:
        yield Note(
            f"A lap of {venue.layout_name} may cut through {links[0].label}.", is_warning=True
        )
        yield Button(f"Put barriers on {venue.layout_name}", close)


def layout_rows(document: Document, index: int) -> Iterator[Row]:
    layout = document.venue.layouts[index]

    def changed(**fields: Any) -> TrackSpec:
        return layout_edits.with_layout(document.venue, index, **fields)

    def leave(label: str, edit: Any) -> None:
        document.apply(label, spec=edit(document.venue, index), layout=None, selection=NOTHING)

    fields = Fields(document, [layout], changed)
    if reason := document.state.no_route:
        yield Note(reason, is_warning=bool(layout.via))
    yield fields.text("name", layout.name)._replace(label="Layout name")
    yield fields.toggle("Closed loop", "closed")
    yield Toggle("Runs the other way", layout.reverse, lambda _: reverse_layout(document, index))
    yield fields.toggle("Barriers", "barriers")
    if not layout.closed:
        yield from (fields.number("Run-up", "run_up"), fields.number("Run-out", "run_out"))
    if not reason:
        promote = partial(leave, "Make the main road", layout_edits.with_main_layout)
        yield Button("Make it the main road", promote)
    yield Button("Delete this layout", partial(leave, "Delete layout", layout_edits.without_layout))
    yield from _open_links(document)  # last, so that no button slides under the pointer as it goes


def reverse_layout(document: Document, index: int) -> None:
    spec = layout_edits.with_layout_reversed(document.venue, index)
    document.apply("Reverse direction", spec=spec, selection=NOTHING)
