"""New, open, import, save, share and quit: every way that work enters or leaves the editor."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from sandbox.app import navigation, sharing
from sandbox.app.editor.generate_dialog import GenerateDialog
from sandbox.app.editor.workspace import Workspace
from sandbox.app.hud.readout import result_text
from sandbox.core.errors import SandboxError
from sandbox.core.readable import clock_text, score_text
from sandbox.core.spec import UNTITLED
from sandbox.editor import author_run, saving
from sandbox.editor.document import Document
from sandbox.editor.nodes import revised
from sandbox.editor.rows import Button, Heading, Note, Row
from sandbox.editor.saving import DraftFile
from sandbox.formats.codes import track_from_code
from sandbox.formats.library import SUFFIX, TRACKS
from sandbox.formats.specs import load_track
from sandbox.game.challenge import is_current
from sandbox.gui import dialogs, file_dialog
from sandbox.gui.control import Callback
from sandbox.importers.any_source import SUFFIXES
from sandbox.race.modes import result_of
from sandbox.replay.model import Replay
from sandbox.track.spec import Challenge, TrackSpec

_DRAFT_EVERY = 1.0


class Files:
    def __init__(self, screen: Workspace) -> None:
        self._screen, self._app, self._editor = screen, screen.app, screen.editor
        self._draft = DraftFile()
        self._discarded: TrackSpec | None = None
        """Given up by the user, so not to be offered back."""
        self._since_draft = 0.0
        self._has_warned = False

    # Other tracks

    def replace(self, document: Document) -> None:
        self.confirm_leave(partial(self._screen.show_document, document))

    def new(self) -> None:
        self.replace(Document())

    def generate(self) -> None:
        self._app.push(GenerateDialog(self._app, lambda spec: self.replace(Document(spec))))

    def ask_open(self) -> None:
        file_dialog.ask_open(self._app, "Open a track", TRACKS.folder, (SUFFIX, ".png"), self.open)

    def open(self, path: Path) -> None:
        self.replace(saving.opened(load_track(path), path))

    def ask_import(self) -> None:
        file_dialog.ask_open(self._app, "Import a road", Path.cwd(), SUFFIXES, self.start_import)

    def start_import(self, path: Path) -> None:
        navigation.push(self._app, "import", path, lambda spec: self.replace(saving.unsaved(spec)))

    # Saving

    def save(self, then: Callback = lambda: None) -> None:
        self._editor.settle()
        document = self._editor.document
        if document.path:
            self._write(document.path, then)
            return

        def save_named(name: str) -> None:
            document.apply("Change name", spec=revised(document.spec, name=name or UNTITLED))
            self._write(TRACKS.unused_path(document.spec.name), then)

        dialogs.prompt(self._app, "Save the track under this name", document.spec.name, save_named)

    def save_as(self) -> None:
        document = self._editor.document

        def save_at(path: Path) -> None:
            if document.spec.name == UNTITLED:
                document.apply("Change name", spec=revised(document.spec, name=path.stem[:80]))
            self._write(path)

        suggested = document.path or TRACKS.unused_path(document.spec.name)
        file_dialog.ask_save(self._app, "Save the track as", suggested, save_at)

    def confirm_leave(self, then: Callback) -> None:
        self._editor.settle()
        document = self._editor.document
        if not document.modified:
            self._draft.discard()
            then()
            return

        def discard() -> None:
            self._discarded = document.spec
            self._draft.discard()
            then()

        text = f"“{document.spec.name}” has changes that are not saved."
        answers: dict[str, Callback] = {"Save": partial(self.save, then), "Discard": discard}
        dialogs.confirm(self._app, "Save your track?", text, answers)

    def _write(self, path: Path, then: Callback = lambda: None) -> None:
        document = self._editor.document
        saving.save(document, path)
        self._draft.discard()
        if document.track:
            self._app.choose_track(document.spec, document.path)
        self._app.toast(f"Saved {path}", "good")
        then()

    # Drafts

    def update(self, seconds: float) -> None:
        self._since_draft += seconds
        if self._since_draft >= _DRAFT_EVERY and not self._editor.is_dragging:
            self.keep_draft()

    def keep_draft(self) -> None:
        """A disk that refuses drafts is reported once, not every second."""
        self._since_draft = 0.0
        try:
            self.rescue()
            self._has_warned = False
        except SandboxError as error:
            if not self._has_warned:
                self._app.toast(f"No draft of your work can be kept. {error}", "bad")
            self._has_warned = True

    def rescue(self) -> Path | None:
        document = self._editor.document
        return None if document.spec is self._discarded else self._draft.keep(document)

    def offer_draft(self) -> None:
        file = DraftFile.abandoned()
        if file is None:
            return
        draft = file.read()

        def take_over() -> None:
            self._draft = file
            self._screen.show_document(draft.restored())

        def discard() -> None:
            file.discard()
            self.offer_draft()

        text = f"“{draft.track.name}” was not saved when Drift Sandbox last stopped."
        restore = partial(self.confirm_leave, take_over)
        dialogs.confirm(
            self._app, "Restore your track?", text, {"Restore": restore, "Discard": discard}
        )


class Sharing:
    def __init__(self, screen: Workspace, files: Files) -> None:
        self._files, self._app, self._editor = files, screen.app, screen.editor
        self._checked: tuple[TrackSpec, bool] | None = None

    def export_card(self) -> None:
        sharing.export_card(self._app, self._editor.document.drivable().spec)

    def copy_code(self) -> None:
        sharing.copy_code(self._app, self._editor.document.drivable().spec)

    def paste_code(self) -> None:
        spec = track_from_code(self._app.window.get_clipboard_text(), "The clipboard")
        self._files.replace(saving.unsaved(spec))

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
        yield Button("Attach my run", self.attach_run)
        if challenge:
            yield Button("Remove the run", partial(author_run.remove_from, document))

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
