"""The track being edited, with its tracing picture and its undo history."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.history import History
from sandbox.core.schema import UNTITLED, quantity
from sandbox.editor.layers import Layers
from sandbox.editor.nodes import (
    LAYERS,
    NOTHING,
    SCENERY_LAYERS,
    Selection,
    items_in,
    place_of,
)
from sandbox.track.arrays import Vectors, as_xy, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.spec import MAX_COORDINATE, Place, TrackSpec


class Tracing(Place):
    """The position is the picture's center."""

    path: str
    width: float = quantity(..., 1, MAX_COORDINATE, "m", "How much ground the picture spans.")
    opacity: float = quantity(80.0, 10, 100, "%", "How strongly the picture shows.")

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Of a square as wide as the picture."""
        half = self.width / 2
        return self.x - half, self.y - half, self.x + half, self.y + half


def compiled(spec: TrackSpec) -> Track | None:
    """None unless the road and every side road can be built."""
    try:
        return _built(spec)
    except SandboxError:
        return None


def _built(spec: TrackSpec) -> Track:
    track = Track(spec)
    track.check_side_roads()
    return track


class Selected(NamedTuple):
    items: list[int]
    places: Vectors


@dataclass(frozen=True)
class DocumentState:
    """All that undo restores. States share what did not change, so a long history is cheap."""

    spec: TrackSpec
    selection: Selection = NOTHING
    tracing: Tracing | None = None

    @cached_property
    def selected(self) -> dict[str, Selected]:
        """By layer. Worked out once, as it is asked for in every frame and may be a whole town."""
        found = {}
        for layer in {node.layer for node in self.selection}:
            nodes = [node for node in self.selection if node.layer == layer]
            places = vectors_of(place_of(self.spec, node) for node in nodes)
            found[layer] = Selected(items_in(nodes, layer), places)
        return found

    @property
    def selection_box(self) -> tuple[complex, complex]:
        """The lower left and the upper right corner."""
        xy = as_xy(np.concatenate([each.places for each in self.selected.values()]))
        return complex(*xy.min(axis=0).tolist()), complex(*xy.max(axis=0).tolist())


class Document:
    """An edit is previewed any number of times, and then committed as one step or canceled."""

    def __init__(
        self,
        spec: TrackSpec | None = None,
        path: Path | None = None,
        tracing: Tracing | None = None,
    ) -> None:
        spec = spec or TrackSpec(name=UNTITLED, closed=False, points=())
        self.path = path
        """Where Save writes; None until the track has a file of the user's own."""
        self.saved: TrackSpec | None = spec
        """What can be had again without this document; None if nothing can."""
        self.state = DocumentState(spec, tracing=tracing)
        """What shows, with the preview."""
        self.remembered_tracing = tracing
        """The picture that would come back with the file at `path`."""
        self.layers = Layers()
        self._history = History(self.state)
        self._compiled: tuple[TrackSpec, Track | None] | None = None

    @property
    def spec(self) -> TrackSpec:
        return self.state.spec

    @property
    def selection(self) -> Selection:
        return self.state.selection

    @property
    def committed_spec(self) -> TrackSpec:
        """The track without the drag under way."""
        return self._history.state.spec

    @property
    def track(self) -> Track | None:
        """The compiled road, or None while the points do not make one."""
        if self._compiled is None or self._compiled[0] is not self.spec:
            self._compiled = self.spec, compiled(self.spec)
        return self._compiled[1]

    @property
    def bounds(self) -> tuple[float, float, float, float] | None:
        """Left, bottom, right and top of the track, or else of the picture, if there is one."""
        layers = set(LAYERS).difference(SCENERY_LAYERS if self.track else ())  # a river runs far
        places = [as_xy(self.layers.shapes(self.spec, layer).places) for layer in layers]
        corners = np.vstack([*places, np.reshape(self.track.bounds if self.track else (), (-1, 2))])
        if not len(corners):
            return self.state.tracing.bounds if self.state.tracing else None
        (left, bottom), (right, top) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        return left, bottom, right, top

    def drivable(self) -> Track:
        """The compiled road, or the reason that there is none."""
        if self.spec.is_blank:
            raise SandboxError("Draw a road first.")
        return self.track or _built(self.spec)

    @property
    def modified(self) -> bool:
        return self.committed_spec != self.saved

    @property
    def undo_label(self) -> str | None:
        return self._history.undo_label

    @property
    def redo_label(self) -> str | None:
        return self._history.redo_label

    def preview(self, **changes: Any) -> None:
        """Show a change to some fields of the state."""
        self.state = replace(self.state, **changes)

    def commit(self, label: str, *, merge: bool = False) -> None:
        """Keep what is previewed. With `merge`, repeats of the same edit make one step."""
        before, now = self._history.state, self.state
        if (before.spec, before.tracing) == (now.spec, now.tracing):
            self._history.state = now
        else:
            self._history.record(label, now, series=(label, now.selection) if merge else None)

    def cancel(self) -> None:
        self.state = self._history.state

    def apply(self, label: str, *, merge: bool = False, **changes: Any) -> None:
        self.preview(**changes)
        self.commit(label, merge=merge)

    def select(self, selection: Selection) -> None:
        self.apply("Select", selection=selection)

    def undo(self) -> None:
        self._history.undo()
        self.drop_uneditable()

    def redo(self) -> None:
        self._history.redo()
        self.drop_uneditable()

    def drop_uneditable(self) -> None:
        """Deselect what is hidden or locked."""
        self.cancel()
        editable = self.layers.editable
        self.select(frozenset(node for node in self.selection if node.layer in editable))
