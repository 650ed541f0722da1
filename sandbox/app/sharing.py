"""Handing something to someone else: a track as a card or a code, and a run to an event's host."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.core import palette
from sandbox.formats import folders
from sandbox.formats.code_parts import in_parts
from sandbox.formats.codes import share_code
from sandbox.formats.files import unused_path
from sandbox.formats.privacy import name_for_sending, real_place_notice
from sandbox.game.event_folder import EventFolder
from sandbox.game.sending import run_notice, save_card, with_run_for_sending
from sandbox.gui import dialogs, file_dialog, text_fields, theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec

_LONGEST_NAME = 40


def with_name(app: App, then: Callable[[str], object]) -> None:
    """The player's name, which is asked for once. It is empty if they would rather give none."""
    if app.settings.player_name is None:
        app.push(_NameDialog(app, then))
    else:
        then(app.settings.player_name)


def export_card(app: App, spec: TrackSpec) -> None:
    write = partial(_write_card, app, spec)
    file_dialog.ask_save(app, "Export a track card", _new_card_path(spec), write)


def send_card(app: App, spec: TrackSpec) -> None:
    """Without asking where."""
    _write_card(app, spec, _new_card_path(spec))


def copy_code(app: App, spec: TrackSpec) -> None:
    parts = in_parts(share_code(with_run_for_sending(spec)))
    if len(parts) == 1:
        app.window.set_clipboard_text(parts[0])
        _report(app, spec, f"Copied a share code of {len(parts[0]):,} characters")
    else:
        _copy_part(app, parts, 0)
        _report(app, spec)


def send_run(app: App, event: TrackSpec, then: Callback = lambda: None) -> None:
    """The player's best run under the event's rules."""
    folder = EventFolder(event)
    result = folder.own_result()  # with no run there is no reason to ask for a name

    def send(name: str) -> None:
        app.toast(_hand_over(app, f"your run of {result}", folder.send_own(name)), "good")
        mention_real_place(app, event)
        then()

    with_name(app, send)


def make_event(app: App, spec: TrackSpec) -> None:
    navigation.push(app, "new event", spec)


def mention_real_place(app: App, spec: TrackSpec) -> None:
    """Once for each place, however many cards, replays and clips are made of it."""
    notice, told = real_place_notice(spec), app.shared(_RealPlaces).mentioned
    if notice and (place := (spec.name, shape_fingerprint(spec))) not in told:
        told.add(place)
        app.toast(notice)


class _RealPlaces:
    def __init__(self, _: App) -> None:
        self.mentioned: set[tuple[str, str]] = set()


class _NameDialog(dialogs.Dialog):
    def __init__(self, app: App, then: Callable[[str], object]) -> None:
        super().__init__(app)
        self._app, self._then, self._name = app, then, ""

    def draw(self, ui: Ui) -> None:
        buttons = {"OK": self._done, "Cancel": self.close}
        field, words = self.frame("Your name", 420, theme.ROW + 52, buttons).cut_bottom(theme.ROW)
        text = (
            "Others will see it on what you send. You can leave it empty, or change it in Settings."
        )
        ui.paint.paragraph(text, words, color=palette.MUTED)
        text_fields.text_field(
            ui, field, self._name, partial(setattr, self, "_name"), limit=_LONGEST_NAME,
            on_enter=self._done, typing=not ui.entry,
        )  # fmt: skip

    def _done(self) -> None:
        self._app.change_settings(player_name=self._name.strip())
        self.close()
        self._then(self._name.strip())


def _copy_part(app: App, parts: list[str], index: int) -> None:
    def copy_all() -> None:
        app.window.set_clipboard_text("\n".join(parts))
        app.toast(f"Copied all {len(parts)} parts", "good")

    app.window.set_clipboard_text(parts[index])
    title = f"Copied part {index + 1} of {len(parts)}"
    if index + 1 == len(parts):
        app.toast(f"{title}, the last", "good")
        return
    text = "This code is too long for one message. Paste this part in the chat, then copy the next."
    answers: dict[str, Callback] = {
        f"Copy part {index + 2}": partial(_copy_part, app, parts, index + 1),
        "Copy all at once": copy_all,
    }
    dialogs.confirm(app, title, text, answers, dismiss="Close")


def _new_card_path(spec: TrackSpec) -> Path:
    return unused_path(folders.home() / "cards", name_for_sending(spec), ".png")


def _write_card(app: App, spec: TrackSpec, path: Path) -> None:
    notice = save_card(spec, path)
    _report(app, spec, _hand_over(app, "the card", path), notice)


def _hand_over(app: App, what: str, path: Path) -> str:
    app.window.set_clipboard_text(str(path))
    return f"Saved {what} as {path}\nThat path is copied: paste it where your chat asks for a file."


def _report(app: App, spec: TrackSpec, done: str = "", too_large: str | None = None) -> None:
    if done:
        app.toast(done, "good")
    mention_real_place(app, spec)
    for notice in filter(None, (run_notice(spec), too_large)):
        app.toast(notice)
