"""Undo and redo over immutable states."""

from typing import Generic, NamedTuple, TypeVar

State = TypeVar("State")


class _Step(NamedTuple, Generic[State]):
    label: str
    state: State


class History(Generic[State]):
    def __init__(self, state: State) -> None:
        self.state = state
        """Assign to it for a change that is no step of its own."""
        self._undo: list[_Step[State]] = []
        self._redo: list[_Step[State]] = []
        self._series: object = None

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1].label if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1].label if self._redo else None

    def record(self, label: str, state: State, series: object = None) -> None:
        """Changes in a row that name the same series make one step."""
        if series is None or series != self._series:
            self._undo.append(_Step(label, self.state))
        self.state, self._series = state, series
        self._redo.clear()

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _travel(self, source: list[_Step[State]], destination: list[_Step[State]]) -> None:
        if source:
            label, state = source.pop()
            destination.append(_Step(label, self.state))
            self.state, self._series = state, None
