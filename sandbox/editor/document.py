"""The track being edited, with its tracing picture and its undo history."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.history import History
from sandbox.core.schema import UNTITLED, quantity
from sandbox.editor.joints import Joints
from sandbox.editor.layers import Layers
from sandbox.editor.layout_edits import with_course
from sandbox.editor.nodes import (
    LAYERS,
    NOTHING,
    ROAD_LAYERS,
    SCENERY_LAYERS,
    Selection,
    items_in,
    place_of,
    revised,
)
from sandbox.scenery.roadside import coast_of
from sandbox.scenery.themes import style_of
from sandbox.track.arrays import Vectors, as_xy, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.layouts import choice_of, course_of
from sandbox.track.spec import MAX_COORDINATE, Place, TrackSpec, venue_of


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


def compiled(spec: TrackSpec, sketch: bool = False) -> Track | None:
    """None unless the road and every side road can be built."""
    try:
        return _built(spec, sketch)
    except SandboxError:
        return None


def _built(spec: TrackSpec, sketch: bool = False) -> Track:
    track = Track(spec, sketch=sketch)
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
    layout: int | None = None
    """The index of the layout on show, or None for the main road."""
    course: TrackSpec | None = None
    """That layout as a track of its own, unless there is `no_route`."""
    no_route: str = ""
    notice: str = ""
    """What the last edit did besides what was asked."""

    @property
    def shown(self) -> TrackSpec:
        return self.course or self.spec

    @cached_property
    def selected(self) -> dict[str, Selected]:
        """By layer. Worked out once, as it is asked for in every frame and may be a whole town."""
        found = {}
        for layer in {node.layer for node in self.selection}:
            nodes = [node for node in self.selection if node.layer == layer]
            places = vectors_of(place_of(self.shown, node) for node in nodes)
            found[layer] = Selected(items_in(nodes, layer), places)
        return found

    @property
    def selection_box(self) -> tuple[complex, complex]:
        """The lower left and the upper right corner."""
        xy = as_xy(np.concatenate([each.places for each in self.selected.values()]))
        return complex(*xy.min(axis=0).tolist()), complex(*xy.max(axis=0).tolist())


def _routed(state: DocumentState) -> DocumentState:
    """With the course of the layout on show worked out afresh."""
    if state.layout is None or state.layout >= len(state.spec.layouts):
        return replace(state, layout=None, course=None, no_route="")
    try:
        course = course_of(state.spec, state.spec.layouts[state.layout].name)
    except SandboxError as error:
        return replace(state, course=None, no_route=getattr(error, "reason", str(error)))
    return replace(state, course=course, no_route="")


class Document:
    """An edit is previewed any number of times, and then committed as one step or canceled.

    With a layout on show, `spec` is that layout's course, and tools edit it like any track.
    """

    def __init__(
        self,
        spec: TrackSpec | None = None,
        path: Path | None = None,
        tracing: Tracing | None = None,
    ) -> None:
        opened = spec or TrackSpec(name=UNTITLED, closed=False, points=())
        spec = venue_of(opened)
        self.path = path
        """Where Save writes; None until the track has a file of the user's own."""
        self.saved: TrackSpec | None = spec
        """What can be had again without this document; None if nothing can."""
        self.state = DocumentState(spec, tracing=tracing)
        """What shows, with the preview."""
        self.remembered_tracing = tracing
        """The picture that would come back with the file at `path`."""
        self.layers = Layers(self._layout_refusal)
        self._history = History(self.state)
        self._compiled: dict[bool, tuple[TrackSpec, Track | None]] = {}
        self._joints: Joints | None = None
        self.show_course(opened)

    @property
    def spec(self) -> TrackSpec:
        return self.state.shown

    @property
    def venue(self) -> TrackSpec:
        """The whole track, as its file would hold it."""
        return self.state.spec

    @property
    def layout(self) -> int | None:
        return self.state.layout

    @property
    def selection(self) -> Selection:
        return self.state.selection

    @property
    def committed_spec(self) -> TrackSpec:
        """The whole track, without the drag under way."""
        return self._history.state.spec

    @property
    def committed_course(self) -> TrackSpec:
        return self._history.state.shown

    @property
    def track(self) -> Track | None:
        """The compiled road, or None while the points do not make one. A preview gets a sketch."""
        spec, is_preview = self.spec, self.spec is not self.committed_course
        known = self._compiled.get(is_preview)
        if known is None or known[0] is not spec:
            known = self._compiled[is_preview] = spec, compiled(spec, sketch=is_preview)
        return known[1]

    @property
    def bounds(self) -> tuple[float, float, float, float] | None:
        """Left, bottom, right and top of the track, or else of the picture, if there is one."""
        # A town's streets and its river run far, and beside them the course would be a speck.
        layers = set(LAYERS).difference(("side_roads", *SCENERY_LAYERS) if self.track else ())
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
        """Show a change to some fields of the state. `spec` is the track or the course on show."""
        if "spec" in changes or changes.get("selection", self.selection) != self.selection:
            changes.setdefault("notice", "")
        before, state = self.state, replace(self.state, **changes)
        spec = state.spec
        if spec.origin and state.layout is not None:
            venue = with_course(spec, state.layout)
            if spec.name != before.shown.name:
                venue = revised(venue, name=spec.name)
            course = spec.model_copy(update={"layouts": venue.layouts})
            self.state = replace(state, spec=venue, course=course)
        elif "spec" in changes or "layout" in changes:
            self.state = _routed(replace(state, spec=self._kept_joined(spec)))
        else:
            self.state = state

    def reload(self, spec: TrackSpec) -> None:
        """Take what the file holds now, exactly as it is, as one step."""
        self.state = _routed(replace(self.state, spec=spec, selection=NOTHING))
        self._history.record("Reload", self.state, series=None)

    def show_layout(self, index: int | None) -> None:
        if index != self.layout:
            self.apply("Show", layout=index, selection=NOTHING)

    def show_course(self, course: TrackSpec) -> None:
        """Show the layout that a course of this track was made from."""
        names = [layout.name for layout in self.venue.layouts]
        name, _ = choice_of(course)
        self.show_layout(names.index(name) if name in names else None)

    def commit(self, label: str, *, merge: bool = False) -> None:
        """Keep what is previewed. With `merge`, repeats of the same edit make one step."""
        self._keep_coast()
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

    def _kept_joined(self, spec: TrackSpec) -> TrackSpec:
        before = self.committed_spec
        if (spec.points, spec.side_roads) == (before.points, before.side_roads):
            return spec
        if self._joints is None or self._joints.track.spec is not before:
            spec_built, track = self._compiled.get(False, (None, None))
            track = track if spec_built is before else compiled(before)
            self._joints = Joints(track) if track else None
        return self._joints.kept(spec) if self._joints else spec

    def _keep_coast(self) -> None:
        """Unless a track says where its sea begins, that follows from the extent of its road."""
        old, new = self.committed_spec, self.venue
        is_free = style_of(new).water == "sea" and new.coast is None
        if is_free and new.points != old.points and (new.theme, new.seed) == (old.theme, old.seed):
            is_local = len(set(new.points) & set(old.points)) > len(new.points) / 2
            before, after = compiled(old), compiled(new)
            if is_local and before and after and coast_of(before) != coast_of(after):
                self.state = replace(self.state, spec=revised(new, coast=coast_of(before)))

    def _layout_refusal(self, layer: str) -> str | None:
        if self.layout is not None and layer in ROAD_LAYERS:
            return f"The roads are edited on the layout “{self.venue.layout_name}”."
        if self.state.no_route and layer in ("clips", "zones"):
            return "This layout has no route yet."
        return None

    def drop_uneditable(self) -> None:
        """Deselect what is hidden or locked."""
        self.cancel()
        editable = self.layers.editable
        self.select(frozenset(node for node in self.selection if node.layer in editable))
