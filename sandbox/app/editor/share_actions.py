"""Sharing the edited track as a card or a code, with a run for others to beat."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from sandbox.app import receiving, sharing
from sandbox.app.application import App
from sandbox.app.editor.file_actions import FileActions
from sandbox.app.editor.workspace import Workspace
from sandbox.core.errors import SandboxError
from sandbox.core.text import clock_text, score_text
from sandbox.editor import saving
from sandbox.editor.nodes import revised
from sandbox.editor.rows import Button, Heading, Note, Row
from sandbox.game.challenge import attach, is_current
from sandbox.game.event_rules import event_course, rules_text
from sandbox.game.records import best_replay
from sandbox.gui import dialogs
from sandbox.modes.catalog import solo_modes_for
from sandbox.replay.model import Replay
from sandbox.replay.replay_files import load_replay, saved_replays
from sandbox.track.challenge import Challenge
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec, venue_of
from sandbox.vehicle.setup import CarSetup

_RECENT_REPLAYS = 5


class ShareActions:
    def __init__(self, screen: Workspace, files: FileActions) -> None:
        self._files, self._app, self._editor = files, screen.app, screen.editor
        self._checked: tuple[TrackSpec, bool] | None = None

    @property
    def _track(self) -> TrackSpec:
        """As its file would hold it, whichever layout is on show."""
        return venue_of(self._editor.document.drivable().spec)

    def export_card(self) -> None:
        self._send(sharing.export_card)

    def copy_code(self) -> None:
        self._send(sharing.copy_code)

    def _send(self, send: Callable[[App, TrackSpec], None]) -> None:
        """A track with no author is sent under the player's name."""
        app, track = self._app, self._track
        if track.author:
            send(app, track)
        else:
            sharing.with_name(
                app, lambda name: send(app, track.model_copy(update={"author": name}))
            )

    def make_event(self) -> None:
        sharing.make_event(self._app, self._editor.document.drivable().spec)

    def paste_code(self) -> None:
        value = receiving.read_pasted(self._app, self._app.window.get_clipboard_text())
        if isinstance(value, CarSetup):
            raise SandboxError(f'The clipboard: it holds the setup "{value.name}", not a track')
        if value:
            self._files.replace(saving.unsaved(value))

    def attach_run(self) -> None:
        track = self._track
        runs = _runs_to_attach(
            event_course(track), track.event.car if track.event else self._app.car
        )
        if not runs:
            road = "the event’s layout" if track.event else "the main layout, forward,"
            road = road if track.event or track.layouts else "the road"
            raise SandboxError(
                f"First drive a whole lap of {road} as it is now, in a run without the robot. "
                "Then attach it."
            )
        if len(runs) == 1:
            self._attach(*runs.values())
        else:
            text = "\n".join(f"{name}: {_result_of(run)}" for name, run in runs.items())
            answers = {name: partial(self._attach, run) for name, run in runs.items()}
            dialogs.confirm(self._app, "Which run should others beat?", text, answers)

    def rows(self) -> Iterator[Row]:
        document = self._editor.document
        challenge = document.committed_spec.challenge
        yield Heading("Author’s run")
        if challenge is None:
            yield Note("Drive a lap, then attach it as the ghost to beat.")
        elif self._is_current(document.committed_spec):
            yield Note(f"To beat: {_target(challenge)} in {challenge.car}.")
        else:
            yield Note("Out of date: the track has changed since this run.", is_warning=True)
        yield Button("Attach my run", self.attach_run)
        if challenge:
            yield Button("Remove the run", self._remove_run)
        yield Heading("Event")
        if event := document.committed_spec.event:
            yield Note(f"{rules_text(event)}.")
            yield Button("Remove the event", self._remove_event)
        yield Button("Make an event…", self.make_event)

    def _remove_event(self) -> None:
        document = self._editor.document
        document.apply("Remove the event", spec=revised(document.committed_spec, event=None))

    def _attach(self, run: Replay) -> None:
        document = self._editor.document
        document.apply("Attach the run", spec=attach(document.committed_spec, run))
        self._app.toast(f"Attached your run: {_result_of(run)}", "good")

    def _remove_run(self) -> None:
        document = self._editor.document
        document.apply("Remove the run", spec=revised(document.committed_spec, challenge=None))

    def _is_current(self, spec: TrackSpec) -> bool:
        """Remembered, as the panel asks in every frame."""
        if self._checked is None or self._checked[0] is not spec:
            self._checked = spec, is_current(spec)
        return self._checked[1]


def _result_of(run: Replay) -> str:
    assert run.best_lap
    return run.mode.text(run.mode.result_of(run.best_lap))


def _target(challenge: Challenge) -> str:
    if challenge.time:
        return clock_text(challenge.time)
    return score_text(challenge.score or 0, judged=challenge.judged)


def _runs_to_attach(spec: TrackSpec, car: CarSetup) -> dict[str, Replay]:
    """The bests on this very road by name, or else the player's latest lap that counts."""
    bests = {f"Best {mode.best_key}": best_replay(spec, car, mode) for mode in solo_modes_for(spec)}
    if found := {name: run for name, run in bests.items() if run and run.best_lap}:
        return found
    shape = shape_fingerprint(spec)
    for path in saved_replays()[:_RECENT_REPLAYS]:
        with suppress(SandboxError):
            run = load_replay(path)
            if run.best_lap and not run.is_robot(0) and shape_fingerprint(run.track) == shape:
                return {"Latest run": run}
    return {}
