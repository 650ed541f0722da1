"""Opening, importing and saving the edited track, and keeping a draft of unsaved work."""

from functools import partial
from pathlib import Path

from sandbox.app import navigation
from sandbox.app.editor.generate_dialog import GenerateDialog
from sandbox.app.editor.workspace import Workspace
from sandbox.app.outside_edits import WATCH_SECONDS, before_saving, follow
from sandbox.core.errors import SandboxError
from sandbox.core.schema import UNTITLED
from sandbox.editor import saving
from sandbox.editor.document import Document
from sandbox.editor.nodes import revised
from sandbox.editor.saving import DraftFile, OpenTrack
from sandbox.formats.library import SUFFIX, TRACKS
from sandbox.formats.specs import load_track
from sandbox.gui import dialogs, file_dialog
from sandbox.gui.control import Callback
from sandbox.importers.any_source import SUFFIXES
from sandbox.track.spec import TrackSpec

_SECONDS_BETWEEN_DRAFTS = 1.0


class FileActions:
    def __init__(self, screen: Workspace) -> None:
        self._screen, self._app, self._editor = screen, screen.app, screen.editor
        self._draft = DraftFile()
        self._discarded: TrackSpec | None = None
        """Given up by the user, so not to be offered back."""
        self._open = OpenTrack(self._editor.document)
        self._since_look = self._since_draft = 0.0
        self._has_warned = False
        self._import_folder = Path.cwd()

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
        folder = self._import_folder
        file_dialog.ask_open(self._app, "Import a road", folder, SUFFIXES, self.start_import)

    def start_import(self, path: Path) -> None:
        self._import_folder = path.parent
        navigation.push(self._app, "import", path, lambda spec: self.replace(saving.unsaved(spec)))

    # Saving

    def save(self, then: Callback = lambda: None) -> None:
        self._editor.commit_pending()
        document = self._editor.document
        if document.path:
            self._write(document.path, then)
            return

        def save_named(name: str) -> None:
            document.apply(
                "Change name", spec=revised(document.committed_spec, name=name or UNTITLED)
            )
            self._write(TRACKS.unused_path(document.committed_spec.name), then)

        dialogs.prompt(
            self._app, "Save the track under this name", document.committed_spec.name, save_named
        )

    def save_as(self) -> None:
        document = self._editor.document

        def save_at(path: Path) -> None:
            if document.committed_spec.name == UNTITLED:
                document.apply(
                    "Change name", spec=revised(document.committed_spec, name=path.stem[:80])
                )
            self._write(path)

        suggested = document.path or TRACKS.unused_path(document.committed_spec.name)
        file_dialog.ask_save(self._app, "Save the track as", suggested, save_at)

    def confirm_leave(self, then: Callback) -> None:
        self._editor.commit_pending()
        document = self._editor.document
        if not document.modified:
            self._draft.discard()
            then()
            return

        def discard() -> None:
            self._discarded = document.committed_spec
            self._draft.discard()
            then()

        text = f"“{document.committed_spec.name}” has changes that are not saved."
        answers: dict[str, Callback] = {"Save": partial(self.save, then), "Discard": discard}
        dialogs.confirm(self._app, "Save your track?", text, answers)

    def _write(self, path: Path, then: Callback = lambda: None) -> None:
        def save() -> None:
            self._file.save(path)
            self._draft.discard()
            self._drive_it()
            self._app.toast(f"Saved {path}", "good")
            then()

        before_saving(self._app, self._file, path, save)

    def _drive_it(self) -> None:
        document = self._editor.document
        if document.track:
            self._app.choose_track(document.spec, document.path)

    # Following the file, and keeping a draft

    @property
    def _file(self) -> OpenTrack:
        if self._open.document is not self._editor.document:
            self._open = OpenTrack(self._editor.document)
        return self._open

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        self._since_draft += seconds
        if self._editor.is_dragging:
            return
        if self._since_look >= WATCH_SECONDS:
            self._since_look = 0.0
            is_driven = self._app.track_path == self._file.path
            if follow(self._app, self._file) == "reloaded" and is_driven:
                self._drive_it()
        if self._since_draft >= _SECONDS_BETWEEN_DRAFTS:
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
        return None if document.committed_spec is self._discarded else self._draft.keep(document)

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
