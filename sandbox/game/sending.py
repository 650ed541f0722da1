"""Gets a track ready to send: as an event, with its author's run as a path, or on a card."""

from contextlib import suppress
from pathlib import Path

from sandbox.core.errors import SandboxError
from sandbox.formats.codes import pixel_code, write_card
from sandbox.game.challenge import authors_result, is_current, replay_in
from sandbox.game.event_rules import event_course
from sandbox.modes.catalog import MODES
from sandbox.replay.ghost_path import ghost_lap
from sandbox.track.compiled import Track
from sandbox.track.event import ClubEvent
from sandbox.track.layouts import choice_of, course_of
from sandbox.track.spec import TrackSpec, venue_of


def with_event(track: TrackSpec, event: ClubEvent) -> TrackSpec:
    """Refuses an event that cannot be driven. An author's run stays only if it keeps the rules."""
    course = course_of(track, event.layout, event.reverse)
    MODES[event.mode].course(Track(course))
    layout = choice_of(course)[0]
    event = event.model_copy(update={"layout": None if layout == track.layout_name else layout})
    track = with_run_for_sending(venue_of(track).model_copy(update={"event": event}))
    author, ghost = authors_result(track), track.challenge and track.challenge.ghost
    is_fair = author and author.mode.key == event.mode and author.is_same_car(event.car)
    if is_fair and ghost and event.allowed(ghost.assist) == ghost.assist:
        return track
    return track.model_copy(update={"challenge": None})


def with_run_for_sending(track: TrackSpec) -> TrackSpec:
    """Earlier versions attached a whole replay, which is long, and may name a street."""
    challenge = track.challenge
    if challenge and challenge.run:
        with suppress(SandboxError):  # a damaged run tells nothing
            replay = replay_in(challenge, event_course(track))
            ghost = ghost_lap(replay, replay.best_lap) if replay.best_lap else None
            challenge = challenge.model_copy(update={"run": "", "ghost": ghost})
            return track.model_copy(update={"challenge": challenge})
    return track


def save_card(track: TrackSpec, path: Path, *, keep_names: bool = False) -> str | None:
    """Gives a notice if some of it is only in the file's data, and not in the pixels."""
    from sandbox.cards.face import draw_card  # slow to import, and seldom needed

    track, author = with_run_for_sending(track), authors_result(track)
    is_old = bool(author and author.is_from_other_physics)
    picture = draw_card(track, keep_names=keep_names, run_is_from_other_physics=is_old)
    write_card(track, picture, path, keep_names=keep_names)
    return pixel_code(track, keep_names=keep_names).notice


def run_notice(track: TrackSpec) -> str | None:
    """What a sender should know about the run that goes with the track."""
    if track.challenge and not is_current(track):
        return "The author’s run is out of date, so others will not race it."
    if (author := authors_result(track)) and author.is_from_other_physics:
        return "The author’s run is from earlier physics, and others will see it marked so."
    return None
