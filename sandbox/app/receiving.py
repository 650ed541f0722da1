"""What becomes of a file dropped on the window, or of a share code pasted into it."""

from functools import partial
from pathlib import Path

from sandbox.app import navigation
from sandbox.app.application import App, is_drivable
from sandbox.core.errors import SandboxError
from sandbox.formats.code_parts import MissingPartsError, PartCollector
from sandbox.formats.codes import from_code
from sandbox.formats.files import slug
from sandbox.formats.library import CARS, TRACKS, Entry, Library, Named, is_picture
from sandbox.formats.privacy import for_sending, is_real_place
from sandbox.formats.specs import load_any
from sandbox.game.challenge import authors_result
from sandbox.game.event_rules import event_course
from sandbox.game.match import chase_of
from sandbox.game.shelves import TrackShelf
from sandbox.game.track_versions import changes, is_copy_of, other_version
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
    drive = navigation.find(app, "drive")
    is_in_event = drive.drive.match.rules if drive else not navigation.find(app, "editor")
    event = app.track if app.track.event and is_in_event else None
    if path.is_dir() or (event and suffix == replay_files.SUFFIX):
        standings = navigation.find(app, "standings")
        if standings is None:
            (standings := navigation.screen_class("standings")(app, event)).on_drop(path)
            app.push(standings)
        else:
            standings.on_drop(path)
    elif suffix == replay_files.SUFFIX:
        offer_replay(app, replay_files.load_replay(path))
    elif any_source.needs_converting(path):
        navigation.push(app, "import", path, partial(_take_track, app))
    elif suffix not in SUFFIXES and not is_picture(path):
        raise SandboxError(f"{path.name}: the game opens only {', '.join(SUFFIXES)} files.")
    else:
        _take(app, load_any(path), path)


def paste(app: App, text: str) -> None:
    if not app.top.on_paste(text) and (value := read_pasted(app, text)):
        _take(app, value)


def read_pasted(app: App, text: str) -> CarSetup | TrackSpec | None:
    """None while a long code, pasted a part at a time, is not yet whole."""
    try:
        return from_code(text, "The clipboard", app.shared(_collector))
    except MissingPartsError as error:
        app.toast(str(error))
        return None


def _collector(_: App) -> PartCollector:
    return PartCollector()


def setup_in(track: TrackSpec) -> CarSetup | None:
    """Its event's, or else that of its author's run."""
    if track.event:
        return track.event.car
    return author.car if (author := authors_result(track)) else None


def take_setup_of(app: App, track: TrackSpec) -> None:
    if car := setup_in(track):
        take_setup(app, car)


def take_setup(app: App, car: CarSetup) -> None:
    """Keep it among the player's cars, and show it in the garage."""
    _take(app, car)
    navigation.go_to(app, "garage")


def race(app: App, replay: Replay) -> None:
    """On the replay's own road and in its mode, but in the player's car or an event's."""
    _go_to_track_of(app, replay)
    app.mode, app.ghost = replay.mode, replay
    navigation.drive(app)


def chase(app: App, replay: Replay) -> None:
    """A tandem run behind the replay's best lap."""
    _go_to_track_of(app, replay)
    navigation.play(app, chase_of(replay, event_course(app.track)))


def offer_to_keep(app: App) -> None:
    """For the chosen track, when it was opened from a card or a code."""
    spec = app.track

    def accept() -> None:
        app.choose_track(spec, keep(app, TRACKS, spec))

    if not any(entry.value == venue_of(spec) for entry in TRACKS.entries()):
        text = f"“{spec.name}” is not among your tracks yet. Keep it to find it there next time."
        dialogs.confirm(app, "Keep this track?", text, {"Keep it": accept}, dismiss="Just drive")


def offer_replay(app: App, replay: Replay, about: str = "") -> None:
    answers = {
        "Watch it": partial(navigation.push, app, "viewer", replay),
        "Race its ghost": partial(app.leave_screens, partial(race, app, replay)),
        "Chase it": partial(app.leave_screens, partial(chase, app, replay)),
        "Take its setup": partial(take_setup, app, replay.car),
    }
    about = about or f"{replay.cars[0].label} on {replay.track.name}."
    dialogs.confirm(app, "A replay", about, answers)


def _go_to_track_of(app: App, replay: Replay) -> None:
    if shape_fingerprint(replay.track) != shape_fingerprint(event_course(app.track)):
        app.choose_track(replay.track, keep(app, TRACKS, replay.track))


def _take(app: App, value: CarSetup | TrackSpec, source: Path | None = None) -> None:
    if isinstance(value, CarSetup):
        app.choose_car(value, keep(app, CARS, value, source))
    elif older := other_version(venue_of(value)):
        _offer_to_replace(app, older, venue_of(value), source)
    else:
        _take_track(app, value, source)


def _offer_to_replace(
    app: App, older: Entry[TrackSpec], spec: TrackSpec, source: Path | None
) -> None:
    def replace() -> None:
        TrackShelf().keep_among_deleted(older.path)
        TRACKS.save(spec, older.path)
        app.toast(f"Replaced {spec.name}. Your version is in the picker, under Deleted.", "good")
        _open_track(app, spec, older.path)

    assert older.value
    keep_both = partial(_take_track, app, spec, source)
    text = "\n".join(changes(older.value, spec))
    dialogs.confirm(
        app,
        f"Another version of {spec.name}",
        text,
        {"Keep both": keep_both, "Replace mine": replace},
    )


def _take_track(app: App, spec: TrackSpec, source: Path | None = None) -> None:
    _open_track(app, spec, keep(app, TRACKS, spec, source))


def _open_track(app: App, spec: TrackSpec, path: Path | None) -> None:
    """Drive it, unless it is a draft with no road yet, or no event and the player is editing."""

    def go() -> None:
        if (navigation.find(app, "editor") and not spec.event) or not is_drivable(spec):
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
        is_namesake = entry.name.startswith(slug(value.name))
        is_likely = entry.path == source or entry.bundled or is_namesake or may_be_own_town
        if is_likely and entry.value and _is_copy(value, entry.value):
            app.toast(f"Opened {value.name}", "good")
            return entry.path
    try:
        path = library.add(value, comments_from=source)
    except SandboxError as error:
        app.toast(f"{value.name} is open, but was not saved. {error}", "bad")
        return None
    app.toast(f"Added {value.name} to your {library.kind}s", "good")
    return path


def _is_copy(received: Named, own: Named) -> bool:
    if isinstance(received, TrackSpec):
        return is_copy_of(received, own)
    # A ghost's setup travels without its description.
    described = received.model_copy(update={"description": received.description or own.description})
    return described in (own, for_sending(own))
