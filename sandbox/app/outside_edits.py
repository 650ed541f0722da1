"""What the editor and the garage say and ask when another program edits the open file."""

from pathlib import Path
from typing import Any

from sandbox.app.application import App
from sandbox.formats.following import OpenFile, OutsideEdit
from sandbox.gui import dialogs
from sandbox.gui.control import Callback

WATCH_SECONDS = 0.4


def follow(app: App, file: OpenFile[Any], *, quietly: bool = False) -> OutsideEdit | None:
    if isinstance(app.top, dialogs.Dialog):  # one question at a time
        return None
    edit = file.follow()
    if edit == "conflict":
        _ask(app, file, then=lambda: None)
    elif edit == "reloaded" and not quietly:
        app.toast(f"Reloaded {file.committed.name} from its file.", "good")
    elif edit == "broken" and not quietly:
        app.toast(f"Keeping the last good {_noun(file)}. {file.problem}", "bad")
    return edit


def before_saving(app: App, file: OpenFile[Any], path: Path, save: Callback) -> None:
    """Goes on to `save` once nothing would be lost by it."""
    if file.is_in_the_way(path):
        _ask(app, file, then=save)
    else:
        save()


def _ask(app: App, file: OpenFile[Any], then: Callback) -> None:
    def keep_mine() -> None:
        app.toast(f"The other version is kept as {file.keep_mine()}")
        then()

    def take_theirs() -> None:
        app.toast(f"Your version is kept as {file.take_theirs()}")
        then()

    assert file.path
    answers: dict[str, Callback] = {"Keep mine": keep_mine}
    if file.problem:
        text = (
            f"Another program has changed {file.path.name}, and it no longer opens. "
            "If you save yours, that version is kept as a copy beside it."
        )
    else:
        text = (
            f"{file.path.name} has been changed both here and by another program. "
            "The version that you do not choose is kept as a copy beside it."
        )
        answers["Load the file"] = take_theirs
    dialogs.confirm(app, f"Two versions of this {_noun(file)}", text, answers, dismiss="Not now")


def _noun(file: OpenFile[Any]) -> str:
    return "setup" if file.library.kind == "car" else "track"
