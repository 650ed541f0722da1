"""What an event asks of a run: its course, its mode, its car, and no more than its assist."""

from sandbox.formats.privacy import for_sending, name_for_sending
from sandbox.modes.catalog import MODES
from sandbox.replay.model import Replay
from sandbox.track.event import ClubEvent
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec, venue_of
from sandbox.vehicle.fingerprint import setup_fingerprint


def event_course(track: TrackSpec) -> TrackSpec:
    """The layout and direction that the track's event names. With no event, the track as given."""
    if track.event is None:
        return track
    from sandbox.track.layouts import course_of  # slow to import, and most tracks have no event

    return course_of(track, track.event.layout, track.event.reverse)


def rules_text(event: ClubEvent) -> str:
    """For example "Time attack in Rookie, assist up to light"."""
    return f"{MODES[event.mode].title} in {event.car.name}, {event.assist_text}"


def broken_rule(track: TrackSpec, replay: Replay) -> str | None:
    """Why the run is not one of this event, whatever its track and its car are called."""
    event = track.event
    assert event
    if shape_fingerprint(replay.track) != shape_fingerprint(course := event_course(track)):
        return _other_road(course, replay.track)
    if replay.mode.key != event.mode:
        return f"Its mode is {replay.mode.title}, and the event’s is {MODES[event.mode].title}."
    if setup_fingerprint(replay.car) != setup_fingerprint(event.car):
        return _other_setup(event, replay)
    if too_much := [level for level in replay.assists_of(0) if event.allowed(level) != level]:
        return f"It used the assist “{too_much[0]}”, and the most allowed is “{event.assist}”."
    return None


def _other_road(course: TrackSpec, driven: TrackSpec) -> str:
    name = name_for_sending(driven)
    if shape_fingerprint(venue_of(driven)) == shape_fingerprint(venue_of(course)):
        return f"It was driven on another layout or in the other direction: {name}."
    if name == name_for_sending(course):
        return "It was driven on another version of the track."
    return f"It was driven on another track: {name}."


def _other_setup(event: ClubEvent, replay: Replay) -> str:
    wanted, driven = for_sending(event.car), for_sending(replay.car)
    if setup_fingerprint(driven.without_heat()) == setup_fingerprint(wanted.without_heat()):
        if driven.tires.heat is None:
            return "It was driven with tire heat off, and the event’s car has it on."
        if wanted.tires.heat is None:
            return "It was driven with tire heat on, and the event’s car has it off."
    if driven.name != wanted.name:
        return f"Its car is {driven.name}, and the event’s is {wanted.name}."
    parts = [
        part
        for part, value in wanted
        if setup_fingerprint(driven.model_copy(update={part: value})) != setup_fingerprint(driven)
    ]
    return f"Its car is called {driven.name}, but differs from the event’s in: {', '.join(parts)}."
