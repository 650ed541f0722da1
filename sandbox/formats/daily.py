"""The daily track, which follows from the date alone and carries its car and mode as an event.

The generator draws from Python's seeded `Random` and rounds what it stores to a decimeter, so the
last digits of a machine's arithmetic do not reach the track.
"""

import re
from datetime import UTC, date, datetime
from functools import lru_cache
from os import PathLike
from pathlib import Path

from sandbox.core.errors import SandboxError
from sandbox.formats.library import CARS, TRACKS
from sandbox.track.event import ClubEvent, EventMode
from sandbox.track.spec import TrackSpec

WEEK: tuple[tuple[EventMode, str, bool], ...] = (
    ("free", "rookie", False),
    ("time", "featherweight", True),
    ("judged", "rookie", False),
    ("time", "gripper", False),
    ("free", "pro", False),
    ("time", "rally", True),
    ("judged", "pro", False),
)
"""From Monday: the mode, the car, and whether the road is a mountain pass."""
LENGTH = 700.0


def today() -> date:
    """In UTC, so that it changes for everyone at the same moment."""
    return datetime.now(UTC).date()


@lru_cache(16)
def daily_track(day: date) -> TrackSpec:
    from sandbox.track.generator import generate_track  # slow to import

    mode, car_name, is_pass = WEEK[day.weekday()]
    road = generate_track("pass" if is_pass else "circuit", day.toordinal(), LENGTH)
    car = next(
        CARS.read(each.path) for each in CARS.entries() if each.bundled and each.name == car_name
    )
    event = ClubEvent(name="The daily track", mode=mode, car=car)
    return road.model_copy(update={"name": f"Daily {day}", "event": event})


def day_named(name: str | PathLike[str]) -> date | None:
    """For "daily" and "daily-2027-01-31", unless a file or a saved track is called that."""
    found = isinstance(name, str) and re.fullmatch(
        r"daily(?:[- ]([\d-]{1,12}))?", name.strip().lower()
    )
    if not found or Path(name).is_file() or TRACKS.all_named(str(name)):
        return None
    try:
        return date.fromisoformat(found[1]) if found[1] else today()
    except ValueError:
        raise SandboxError(f"{name}: write the day as in daily-{today()}") from None
