"""The track being edited, with its undo history."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from pymunk import Vec2d

from sandbox.core.errors import SandboxError
from sandbox.editor.nodes import NOTHING, Selection, every_node, extent
from sandbox.editor.tracing import Tracing
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec

UNTITLED = "Untitled"


@dataclass(frozen=True)
class State:
    """All that undo restores. States share what did not change, so a long history is cheap."""

    spec: TrackSpec
    selection: Selection = NOTHING
    tracing: Tracing | None = None


class _Step(NamedTuple):
    label: str
    state: State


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
        self.state = self._committed = State(spec, tracing=tracing)
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []
        self._mergeable: tuple[str, Selection] | None = None
        self._compiled: tuple[TrackSpec, Track | None] | None = None

    @property
    def spec(self) -> TrackSpec:
        return self.state.spec

    @property
    def selection(self) -> Selection:
        return self.state.selection

    @property
    def settled_spec(self) -> TrackSpec:
        """The track without the drag under way."""
        return self._committed.spec

    @property
    def track(self) -> Track | None:
        """The compiled road, or None while the points do not make one."""
        if self._compiled is None or self._compiled[0] is not self.spec:
            try:
                self._compiled = self.spec, Track(self.spec)
            except SandboxError:
                self._compiled = self.spec, None
        return self._compiled[1]

    @property
    def bounds(self) -> tuple[float, float, float, float] | None:
        """Left, bottom, right and top of all that there is, if there is anything."""
        if not (everything := every_node(self.spec)):
            return None
        corners = [*extent(self.spec, everything)]
        if self.track:
            corners += Vec2d(*self.track.bounds[:2]), Vec2d(*self.track.bounds[2:])
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def drivable(self) -> Track:
        """The compiled road, or the reason that there is none."""
        if not self.spec.points:
            raise SandboxError("Draw a road first.")
        return self.track or Track(self.spec)

    @property
    def modified(self) -> bool:
        return self.settled_spec != self.saved

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1].label if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1].label if self._redo else None

    def preview(self, **changes: Any) -> None:
        """Show a change to some fields of the state."""
        self.state = replace(self.state, **changes)

    def commit(self, label: str, *, merge: bool = False) -> None:
        """Keep what is previewed. With `merge`, repeats of the same edit make one step."""
        before, now = self._committed, self.state
        if (before.spec, before.tracing) != (now.spec, now.tracing):
            edit = (label, now.selection) if merge else None
            if edit is None or edit != self._mergeable:
                self._undo.append(_Step(label, before))
            self._mergeable = edit
            self._redo.clear()
        self._committed = now

    def cancel(self) -> None:
        self.state = self._committed

    def apply(self, label: str, *, merge: bool = False, **changes: Any) -> None:
        self.preview(**changes)
        self.commit(label, merge=merge)

    def select(self, selection: Selection) -> None:
        self.apply("Select", selection=selection)

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _travel(self, source: list[_Step], destination: list[_Step]) -> None:
        if source:
            label, state = source.pop()
            destination.append(_Step(label, self._committed))
            self.state = self._committed = state
            self._mergeable = None
