"""What becomes of a file dropped on the window, or of a share code pasted into it."""

from functools import partial
from pathlib import Path

from sandbox.app import navigation
from sandbox.app.application import App, is_drivable
from sandbox.core.errors import SandboxError
from sandbox.formats.codes import from_code
from sandbox.formats.library import CARS, TRACKS, Library, Named, is_picture
from sandbox.formats.privacy import for_sending, is_real_place
from sandbox.formats.specs import load_any
from sandbox.game.match import chase_of
from sandbox.gui import dialogs
from sandbox.importers import any_source
from sandbox.replay import replay_files
from sandbox.replay.model import Replay
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec, venue_of
from sandbox.vehicle.setup import CarSetup

SUFFIXES = (*any_source.SUFFIXES, replay_files.SUFFIX)


def drop(app: App, path: Path) -> None:
    if not app.top.on_drop(path):
        receive_file(app, path)


def receive_file(app: App, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == replay_files.SUFFIX:
        _offer_replay(app, replay_files.load_replay(path))
    elif any_source.needs_converting(path):
        navigation.push(app, "import", path, partial(_take_track, app))
    elif suffix not in SUFFIXES and not is_picture(path):
        raise SandboxError(f"{path.name}: the game opens only {', '.join(SUFFIXES)} files.")
    else:
        _take(app, load_any(path), path)


def paste(app: App, text: str) -> None:
    if not app.top.on_paste(text):
        _take(app, from_code(text, "The clipboard"))


def race(app: App, replay: Replay) -> None:
    """On the replay's own road and in its mode, but in the player's car."""
    _go_to_track_of(app, replay)
    app.mode, app.ghost = replay.mode, replay
    navigation.drive(app)


def chase(app: App, replay: Replay) -> None:
    """A tandem run behind the replay's best lap."""
    _go_to_track_of(app, replay)
    navigation.play(app, chase_of(replay, app.track))


def offer_to_keep(app: App) -> None:
    """For the chosen track, when it was opened from a card or a code."""
    spec = app.track

    def accept() -> None:
        app.choose_track(spec, keep(app, TRACKS, spec))

    if not any(entry.value == venue_of(spec) for entry in TRACKS.entries()):
        text = f"“{spec.name}” is not among your tracks yet. Keep it to find it there next time."
        dialogs.confirm(app, "Keep this track?", text, {"Keep it": accept}, dismiss="Just drive")


def _go_to_track_of(app: App, replay: Replay) -> None:
    if shape_fingerprint(replay.track) != shape_fingerprint(app.track):
        app.choose_track(replay.track, keep(app, TRACKS, replay.track))


def _offer_replay(app: App, replay: Replay) -> None:
    answers = {
        "Watch it": partial(navigation.push, app, "viewer", replay),
        "Race its ghost": partial(app.leave_screens, partial(race, app, replay)),
        "Chase it": partial(app.leave_screens, partial(chase, app, replay)),
    }
    dialogs.confirm(app, "A replay", f"{replay.car.name} on {replay.track.name}.", answers)


def _take(app: App, value: CarSetup | TrackSpec, source: Path | None = None) -> None:
    if isinstance(value, CarSetup):
        app.choose_car(value, keep(app, CARS, value, source))
    else:
        _take_track(app, value, source)


def _take_track(app: App, spec: TrackSpec, source: Path | None = None) -> None:
    """Drive it, unless the player is editing or it is a draft with no road yet."""
    path = keep(app, TRACKS, spec, source)

    def go() -> None:
        if navigation.find(app, "editor") or not is_drivable(spec):
            navigation.edit_track(app, spec, path)
        else:
            app.choose_track(spec, path)
            navigation.drive(app)

    app.leave_screens(go)


def keep(
    app: App, library: Library[Named], value: Named, source: Path | None = None
) -> Path | None:
    """Keep a copy unless there is one. A disk that refuses it does not stop the drive."""
    may_be_own_town = False
    if isinstance(value, TrackSpec):
        value, may_be_own_town = venue_of(value), is_real_place(value)
    for entry in sorted(library.entries(), key=lambda entry: entry.path != source):
        is_likely = entry.path == source or entry.bundled or may_be_own_town
        if is_likely and entry.value and value in (entry.value, for_sending(entry.value)):
            app.toast(f"Opened {value.name}", "good")
            return entry.path
    try:
        path = library.add(value, comments_from=source)
    except SandboxError as error:
        app.toast(f"{value.name} is open, but was not saved. {error}", "bad")
        return None
    app.toast(f"Added {value.name} to your {library.kind}s", "good")
    return path
