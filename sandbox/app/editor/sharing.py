"""Cards, share codes and the author's run, from the editor's side."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.app.hud.readout import clock_text, result_text
from sandbox.app.ui import dialogs, file_dialog
from sandbox.core.errors import SandboxError
from sandbox.editor import author_run, saving
from sandbox.editor.rows import Action, Heading, Note, Row
from sandbox.game.challenge import is_current
from sandbox.replay.model import Replay
from sandbox.rules.modes import result_of
from sandbox.storage import folders
from sandbox.storage.cards import save_card
from sandbox.storage.codes import share_code, track_from_code
from sandbox.storage.names import unused_path
from sandbox.track.spec import Challenge

if TYPE_CHECKING:
    from sandbox.app.editor.screen import EditorScreen


class Sharing:
    def __init__(self, screen: "EditorScreen") -> None:
        self._screen, self._app, self._editor = screen, screen.app, screen.editor

    def export_card(self) -> None:
        spec = self._editor.document.drivable().spec

        def write(path: Path) -> None:
            save_card(spec, path)
            self._app.toast(f"Saved the card {path}", "good")
            self._warn_if_out_of_date()

        suggested = unused_path(folders.home() / "cards", spec.name, ".png")
        file_dialog.ask_save(self._app, "Export a track card", suggested, write)

    def copy_code(self) -> None:
        code = share_code(self._editor.document.drivable().spec)
        self._app.window.set_clipboard_text(code)
        self._app.toast(f"Copied a share code of {len(code):,} characters", "good")
        self._warn_if_out_of_date()

    def paste_code(self) -> None:
        spec = track_from_code(self._app.window.get_clipboard_text(), "The clipboard")
        self._screen.files.replace(saving.unsaved(spec))

    def attach_run(self) -> None:
        document = self._editor.document
        runs = author_run.candidates(document.drivable().spec, self._app.car)
        if not runs:
            raise SandboxError("First drive a whole lap of the road as it is now. Then attach it.")
        text = "\n".join(f"{name}: {_result_of(run)}" for name, run in runs.items())
        answers = {name: partial(author_run.attach_to, document, run) for name, run in runs.items()}
        dialogs.confirm(self._app, "Which run should others beat?", text, answers)

    def rows(self) -> Iterator[Row]:
        document = self._editor.document
        challenge = document.spec.challenge
        yield Heading("Author’s run")
        if challenge is None:
            yield Note("Drive a lap, then attach it as the ghost to beat.")
        elif is_current(document.settled_spec):
            yield Note(f"To beat: {_target(challenge)} in {challenge.car}.")
        else:
            yield Note("Out of date: the road has changed since this run.", is_warning=True)
        yield Action("Attach my run", self.attach_run)
        if challenge:
            yield Action("Remove the run", partial(author_run.remove_from, document))

    def _warn_if_out_of_date(self) -> None:
        spec = self._editor.document.spec
        if spec.challenge and not is_current(spec):
            self._app.toast("The author’s run is out of date, so others will not race it.")


def _result_of(run: Replay) -> str:
    assert run.best_lap
    return result_text(result_of(run.best_lap, run.mode), run.mode)


def _target(challenge: Challenge) -> str:
    return clock_text(challenge.time) if challenge.time else f"{challenge.score or 0:,.0f} points"
