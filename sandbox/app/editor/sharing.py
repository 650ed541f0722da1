"""Cards, share codes and the author's run, from the editor's side."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from sandbox.app import sharing
from sandbox.app.hud.readout import result_text
from sandbox.app.ui import dialogs
from sandbox.core.errors import SandboxError
from sandbox.core.readable import clock_text, score_text
from sandbox.editor import author_run, saving
from sandbox.editor.rows import Action, Heading, Note, Row
from sandbox.game.challenge import is_current
from sandbox.replay.model import Replay
from sandbox.rules.modes import result_of
from sandbox.storage.codes import track_from_code
from sandbox.track.spec import Challenge, TrackSpec

if TYPE_CHECKING:
    from sandbox.app.editor.screen import EditorScreen


class Sharing:
    def __init__(self, screen: "EditorScreen") -> None:
        self._screen, self._app, self._editor = screen, screen.app, screen.editor
        self._checked: tuple[TrackSpec, bool] | None = None

    def export_card(self) -> None:
        sharing.export_card(self._app, self._editor.document.drivable().spec)

    def copy_code(self) -> None:
        sharing.copy_code(self._app, self._editor.document.drivable().spec)

    def paste_code(self) -> None:
        spec = track_from_code(self._app.window.get_clipboard_text(), "The clipboard")
        self._screen.files.replace(saving.unsaved(spec))

    def attach_run(self) -> None:
        document = self._editor.document
        runs = author_run.candidates(document.drivable().spec, self._app.car)
        if not runs:
            raise SandboxError("First drive a whole lap of the road as it is now. Then attach it.")
        if len(runs) == 1:
            self._attach(*runs.values())
        else:
            text = "\n".join(f"{name}: {_result_of(run)}" for name, run in runs.items())
            answers = {name: partial(self._attach, run) for name, run in runs.items()}
            dialogs.confirm(self._app, "Which run should others beat?", text, answers)

    def rows(self) -> Iterator[Row]:
        document = self._editor.document
        challenge = document.spec.challenge
        yield Heading("Author’s run")
        if challenge is None:
            yield Note("Drive a lap, then attach it as the ghost to beat.")
        elif self._is_current(document.settled_spec):
            yield Note(f"To beat: {_target(challenge)} in {challenge.car}.")
        else:
            yield Note("Out of date: the track has changed since this run.", is_warning=True)
        yield Action("Attach my run", self.attach_run)
        if challenge:
            yield Action("Remove the run", partial(author_run.remove_from, document))

    def _attach(self, run: Replay) -> None:
        author_run.attach_to(self._editor.document, run)
        self._app.toast(f"Attached your run: {_result_of(run)}", "good")

    def _is_current(self, spec: TrackSpec) -> bool:
        """Remembered, as the panel asks in every frame."""
        if self._checked is None or self._checked[0] is not spec:
            self._checked = spec, is_current(spec)
        return self._checked[1]


def _result_of(run: Replay) -> str:
    assert run.best_lap
    return result_text(result_of(run.best_lap, run.mode), run.mode)


def _target(challenge: Challenge) -> str:
    if challenge.time:
        return clock_text(challenge.time)
    return score_text(challenge.score or 0, judged=challenge.judged)
