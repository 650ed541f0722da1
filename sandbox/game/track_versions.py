"""Finds the track that a received one is a copy or another version of, and says what changed."""

from collections.abc import Iterator
from contextlib import suppress

from sandbox.core.errors import SandboxError
from sandbox.formats.library import TRACKS, Entry
from sandbox.formats.privacy import for_sending
from sandbox.game.challenge import authors_result
from sandbox.game.event_rules import rules_text
from sandbox.game.sending import with_run_for_sending
from sandbox.track.compiled import Track
from sandbox.track.event import ClubEvent
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.fingerprint import setup_fingerprint

_ROAD = {"points", "closed", "width", "spread_profile"}
_TITLES = {
    "clips": "clipping points",
    "zones": "outer zones",
    "patches": "painted surfaces",
    "seed": "scenery’s arrangement",
    "removed": "scenery left out",
}


def is_copy_of(received: TrackSpec, own: TrackSpec) -> bool:
    """Also as it is after being sent: signed, without street names, and with its run as a path."""
    own = own.model_copy(update={"author": own.author or received.author})
    return with_run_for_sending(received) in (own := with_run_for_sending(own), for_sending(own))


def other_version(received: TrackSpec) -> Entry[TrackSpec] | None:
    """The player's latest track of that name, author and event, unless one is the very same."""
    found = []
    for entry in TRACKS.entries():
        own = entry.value
        if own is None or own.name.casefold() != received.name.casefold():
            continue
        if is_copy_of(received, own):
            return None
        is_same_author = own.author == received.author or not (own.author and received.author)
        events = {each.event and each.event.name for each in (own, received)}
        if is_same_author and len(events) == 1 and not entry.bundled:
            found.append(entry)
    return max(found, key=lambda entry: entry.path.stat().st_mtime, default=None)


def changes(own: TrackSpec, received: TrackSpec) -> list[str]:
    """Sentences, of which the last says what becomes of the player's bests."""
    changed = [key for key, value in own if value != getattr(received, key)]
    lines = _road_changes(own, received) if _ROAD.intersection(changed) else []
    if own.event and received.event:
        lines += _event_changes(own.event, received.event)
    if "challenge" in changed:
        author = authors_result(received)
        lines.append(
            f"The run to beat is now {author.text}." if author else "It has no run to beat."
        )
    others = [key for key in changed if key not in {*_ROAD, "event", "challenge"}]
    if others:
        lines.append(f"Changed: {', '.join(_change(key, own, received) for key in others)}.")
    if shape_fingerprint(own) == shape_fingerprint(received):
        return [*lines, "The road drives the same, so your bests on it still count."]
    return [*lines, "It drives differently, so bests on it start anew."]


def _road_changes(own: TrackSpec, received: TrackSpec) -> list[str]:
    lines = []
    with suppress(SandboxError):  # a draft has no length
        before, after = (f"{Track(each).length:,.0f} m" for each in (own, received))
        if before != after:
            lines.append(f"The road is {after} long, where yours is {before}.")
    if own.width != received.width:
        lines.append(f"The road is {received.width:g} m wide, where yours is {own.width:g} m.")
    return lines or ["The road was reshaped."]


def _event_changes(own: ClubEvent, received: ClubEvent) -> Iterator[str]:
    if rules_text(own) != rules_text(received):
        yield f"The rules are now: {rules_text(received)}. They were: {rules_text(own)}."
    elif setup_fingerprint(own.car) != setup_fingerprint(received.car):
        yield f"The event’s car, {received.car.name}, has another setup."
    if (own.layout, own.reverse) != (received.layout, received.reverse):
        yield "The event is on another layout, or in the other direction."


def _change(key: str, own: TrackSpec, received: TrackSpec) -> str:
    title = _TITLES.get(key, key.replace("_", " "))
    before, after = getattr(own, key), getattr(received, key)
    if isinstance(before, tuple) and len(before) != len(after):
        return f"{title} (from {len(before)} to {len(after)})"
    if key in ("surface", "runoff", "theme"):
        return f"{title} (from {before or 'none'} to {after or 'none'})"
    return title
