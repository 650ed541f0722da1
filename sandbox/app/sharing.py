"""Handing a track to someone else, as a card or as a code."""

from pathlib import Path

from sandbox.app.application import App
from sandbox.formats import folders
from sandbox.formats.codes import share_code
from sandbox.formats.files import unused_path
from sandbox.formats.privacy import name_for_sending, real_place_notice
from sandbox.game.challenge import is_current
from sandbox.game.sending import with_run_for_sending
from sandbox.gui import file_dialog
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec


def export_card(app: App, spec: TrackSpec) -> None:
    def write(path: Path) -> None:
        from sandbox.cards.face import draw_card  # slow to import, and seldom needed
        from sandbox.formats.codes import write_card

        write_card(with_run_for_sending(spec), draw_card(spec), path)
        _report(app, spec, f"Saved the card {path}")

    suggested = unused_path(folders.home() / "cards", name_for_sending(spec), ".png")
    file_dialog.ask_save(app, "Export a track card", suggested, write)


def copy_code(app: App, spec: TrackSpec) -> None:
    code = share_code(with_run_for_sending(spec))
    app.window.set_clipboard_text(code)
    _report(app, spec, f"Copied a share code of {len(code):,} characters")


def mention_real_place(app: App, spec: TrackSpec) -> None:
    """Once for each place, however many cards, replays and clips are made of it."""
    notice, told = real_place_notice(spec), app.shared(_RealPlaces).mentioned
    if notice and (place := (spec.name, shape_fingerprint(spec))) not in told:
        told.add(place)
        app.toast(notice)


class _RealPlaces:
    def __init__(self, _: App) -> None:
        self.mentioned: set[tuple[str, str]] = set()


def _report(app: App, spec: TrackSpec, done: str) -> None:
    app.toast(done, "good")
    mention_real_place(app, spec)
    if spec.challenge and not is_current(spec):
        app.toast("The author’s run is out of date, so others will not race it.")
