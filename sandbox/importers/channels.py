"""What loggers and games call each quantity, and the units that they give it in."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import radians
from typing import NamedTuple


def _units(*groups: tuple[str, float]) -> dict[str, float]:
    return {spelling: size for spellings, size in groups for spelling in spellings.split()}


_DEGREE = "deg degree degrees ° º"
_TIME = _units(("s sec secs seconds unixtime", 1), ("ms", 0.001))
_LENGTH = _units(("m meter meters metres", 1), ("km", 1000), ("cm", 0.01), ("mm", 0.001))
_LENGTH |= _units(("ft feet", 0.3048))
_SPEED = _units(("m/s mps ms", 1), ("km/h kmh kph kmph", 1 / 3.6), ("mph", 0.44704))
_SPEED |= _units(("kn kts knots", 1852 / 3600), ("ft/s", 0.3048))
_ANGLE = _units(("rad radians", 1), (_DEGREE, radians(1)))
_TURN_RATE = {f"{unit}/{per}": size for unit, size in _ANGLE.items() for per in ("s", "sec")}
_TURN_RATE["dps"] = radians(1)
_ACCELERATION = _units(("m/s2 m/s² m/s^2 m/s/s", 1), ("g", 9.80665))
_POSITION = _units((f"{_DEGREE} dd °n °e", 1), ("rad radians", 1 / radians(1)))
_POSITION |= {"arcmin": 1 / 60, "arcminwest": -1 / 60}
KNOWN_UNITS = {*_TIME, *_LENGTH, *_SPEED, *_ANGLE, *_TURN_RATE, *_ACCELERATION}


class _Channel(NamedTuple):
    spellings: str
    """Separated by commas, the best first. The words of one may also come backward."""
    units: dict[str, float]
    logger_unit: str = ""
    """What a logger means when it names no unit, if that is not SI."""


_PLACES = {
    "x": _Channel("x, east, easting", _LENGTH),
    "y": _Channel("y, north, northing", _LENGTH),
    "z": _Channel("z, altitude, alt, elevation, ele, elev, height", _LENGTH),
    "longitude": _Channel("longitude, lon, long, lng", _POSITION),
    "latitude": _Channel("latitude, lat", _POSITION),
}
_EDGES = {"left": ("left", "l", "inner"), "right": ("right", "r", "outer")}
CHANNELS = {
    **_PLACES,
    **{
        f"{edge}_{name}": channel._replace(
            spellings=",".join(f"{w} {s}" for w in words for s in channel.spellings.split(","))
        )
        for edge, words in _EDGES.items()
        for name, channel in _PLACES.items()
    },
    "left": _Channel("left, left width", _LENGTH),
    "right": _Channel("right, right width", _LENGTH),
    "width": _Channel("width", _LENGTH),
    "bank": _Channel("bank, bank angle, banking angle", _ANGLE, "deg"),
    "banking": _Channel("banking", _ANGLE, "deg"),
    "tag": _Channel("tag, color, colour, cone type, cone color, cone, side, edge, type", {}),
    "time": _Channel(
        "time, elapsed time, session time, timestamp, time stamp, t, utc time, current race time",
        _TIME,
    ),
    "lap": _Channel("lap, lap number, lap no, session lap count, completed laps", {}),
    "racing": _Channel("is race on", {}),
    "speed": _Channel("speed, velocity, ground speed, corr speed", _SPEED, "km/h"),
    "steer_angle": _Channel("steer angle, wheel angle, road wheel angle", _ANGLE, "deg"),
    "steering_wheel_angle": _Channel(
        "steering wheel angle, steering angle, steered angle, steering, steer", _ANGLE, "deg"
    ),
    "yaw_rate": _Channel(
        "yaw rate, yaw velocity, gyro z, gyro, z rate of rotation, z rotation gyroscope, rot y",
        _TURN_RATE,
        "deg/s",
    ),
    "yaw": _Channel("yaw, yaw angle", _ANGLE),
    "drift_angle": _Channel(
        "drift angle, sideslip, sideslip angle, slip angle, body slip angle", _ANGLE, "deg"
    ),
    "accel_lat": _Channel(
        "accel lat, lateral acc, lat acc, lat accel, lateral acceleration, lateral accel, "
        "cg accel lateral, g force lat, g lat, lateral, g force y",
        _ACCELERATION,
        "g",
    ),
    "accel_long": _Channel(
        "accel long, longitudinal acc, long acc, lon acc, inline acc, longitudinal acceleration, "
        "g force lon, g force x",
        _ACCELERATION,
        "g",
    ),
    **{
        f"{vector}_{axis}": _Channel(",".join(f"{word} {axis}" for word in words), units)
        for vector, words, units in (
            ("velocity", ("velocity", "linear velocity", "vel"), _SPEED),
            ("angular_velocity", ("angular velocity", "angular vel"), _TURN_RATE),
            ("acceleration", ("acceleration",), _ACCELERATION),
        )
        for axis in "xyz"
    },
    **{name: _Channel(name, {}) for name in ("throttle", "brake", "handbrake", "gear")},
}
_FILLERS = {"gps", "obd", "calc", "pos", "position", "w", "tr", "track", "road", "bound", "border"}
_FILLERS |= {"boundary", "center", "centre", "ref", "point"}
_PREFIX = re.compile(
    "gps|car|chassis|vehicle|player|physics|world|local|position|pos|coordinates?|coords?|location"
)
"""Words that say nothing of the quantity, and may be run together with its name."""
_SUFFIX = re.compile("(position|pos|coord)$")
_RUN_ON_UNIT = re.compile("(kmh|kph|mph|mps|ms|deg|rad)$")
_UNIT_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_WORD = re.compile(r"[^\W_]+|°")
_SPELLINGS = {
    "".join(spelling.split()): (name, rank)
    for name, channel in CHANNELS.items()
    for rank, spelling in enumerate(channel.spellings.split(","))
}


class Meaning(NamedTuple):
    channel: str
    """Empty for a column that is of no use."""
    rank: int
    """Of its spelling."""
    unit: str


def meanings(names: list[str]) -> list[Meaning]:
    """Of a header's columns. A first word that most of them share is only a program's prefix."""
    found = [_meaning(name) for name in names]
    firsts = Counter(word[0] for name in names if (word := _WORD.match(name)))
    for prefix, count in firsts.most_common(1):
        if count > max(len(names) / 2, 3):
            bare = (_meaning(name.removeprefix(prefix)) for name in names)
            return [a if a.channel else b for a, b in zip(found, bare, strict=True)]
    return found


def plain_unit(text: str) -> str:
    return "".join(text.lower().split()).strip("()[]")


@lru_cache(maxsize=1024)
def _meaning(name: str) -> Meaning:
    """From 'speed (km/h)', 'car coord x', 'physics.speedkmh' and such."""
    bracketed = _UNIT_IN_BRACKETS.search(name := name[:200])
    unit = plain_unit(bracketed[1]) if bracketed else ""
    name = _UNIT_IN_BRACKETS.sub(" ", name)
    words = _WORD.findall(name)
    for count in (2, 1):  # as in yaw_rate_deg_s and x_m
        if not unit and len(words) > count and "/".join(words[-count:]) in KNOWN_UNITS:
            words, unit = words[:-count], "/".join(words[-count:])
    if words in (["kph"], ["mph"]):  # RaceRender's names for the speed
        words, unit = ["speed"], words[0]
    words = [word for word in words if word not in _FILLERS]
    for spelling, run_on_unit in _readings(words):
        if spelling in _SPELLINGS:
            return Meaning(*_SPELLINGS[spelling], unit or run_on_unit)
    # A program's path to the value. One letter at its end would be a part of any vector.
    path = name.partition(".")[2]
    if len(path.strip()) > 1 and (inner := _meaning(path)).channel:
        return Meaning(inner.channel, inner.rank + 100, unit or inner.unit)
    return Meaning("", 0, unit)


def _readings(words: list[str]) -> Iterator[tuple[str, str]]:
    """Spellings that the words may stand for, each with any unit that was run on to it."""
    joined = "".join(words)
    yield joined, ""
    yield "".join(words[::-1]), ""
    while prefix := _PREFIX.match(joined):
        joined = joined[prefix.end() :]
        yield joined, ""
    yield _SUFFIX.sub("", joined), ""
    if unit := _RUN_ON_UNIT.search(joined):
        yield joined[: unit.start()], unit[0]
