"""Finds the road in a table: a center line, a logger's positions, two edges, or rows of cones."""

from pathlib import Path

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.text import counted
from sandbox.importers.heights import without_wild_heights
from sandbox.importers.logs import Log, read_log
from sandbox.importers.positions import flat_places, is_y_up, timing_places
from sandbox.importers.projection import on_local_map, origin_of
from sandbox.importers.recordings import run_between
from sandbox.importers.source import ImportOptions, Report, Source
from sandbox.track.arrays import Floats, Vectors, as_vectors, turns
from sandbox.track.spec import MAX_BANK_DEG, MAX_WIDTH, MIN_HALF_WIDTH, MIN_WIDTH
from sandbox.track.trace import Trace

_PLACE_CHANNELS = (("longitude", "latitude"), ("x", "y"))
"""Degrees come first, since a logger's X and Y are often g-forces."""

_SIDE_TAGS = {"left": ("blue", "left", "inner"), "right": ("yellow", "right", "outer")}
"""Formula Student marks the left of a course with blue cones, and the right with yellow."""


def read_columns(path: Path, options: ImportOptions) -> Source:
    source = _road_in(read_log(path, options.rate), options)
    return _mirrored(source) if options.mirror else source


def _mirrored(source: Source) -> Source:
    swapped = {"left": "right", "right": "left"}
    profiles = {
        swapped.get(name, name): -values if name == "bank_deg" else values
        for name, values in source.trace.profiles.items()
    }
    source.trace = Trace(source.trace.places.conj(), profiles)
    source.lines = [line.conj() for line in source.lines]
    source.start = source.start and source.start.conjugate()
    source.report.changed.append("mirrored it, as asked")
    return source


def _road_in(log: Log, options: ImportOptions) -> Source:
    for pair in _PLACE_CHANNELS:
        if all(f"{side}_{name}" in log for side in _SIDE_TAGS for name in pair):
            return _from_edges(log, pair)
    for pair in _PLACE_CHANNELS:
        if all(name in log for name in pair):
            return _from_markers(log, pair) or _from_center_line(log, pair, options)
    if "x" in log and "z" in log:
        return _from_center_line(log, ("x", "z"), options)
    raise SandboxError(
        "it needs columns named x and y, in meters, or latitude and longitude; found "
        + (log.found or f"{len(log.table.rows[0].cells)} columns and no header")
    )


def _from_center_line(log: Log, pair: tuple[str, str], options: ImportOptions) -> Source:
    from_gps = "latitude" in pair
    pair, up = (("x", "z"), "y") if not from_gps and is_y_up(log) else (pair, "z")
    values = _positions(log, pair)
    placed = np.asarray(~np.isnan(values).any(axis=1))
    if not placed.any():
        raise SandboxError(f"no row has both {' and '.join(pair)}")
    if not from_gps:
        _refuse_other_than_meters(log, values[placed])
    profiles, used = _widths(log), [*pair, "left", "right", "width", "bank", "banking"]
    # Beside a logger's X and Y, a Z is a g-force too.
    if up in log and not (from_gps and "x" in log and log.name("z") == "z"):
        profiles["z"] = log.with_gaps(up)
        used.append(up)
    if "bank" in log or "banking" in log:
        profiles["bank_deg"] = _banking(log)
    places = on_local_map(values[placed]) if from_gps else flat_places(log, values[placed], up)
    trace = Trace(places, {name: profile[placed] for name, profile in profiles.items()})

    taken = [log.column(channel) for channel in used if channel in log]
    names = ", ".join(log.table.names[column] for column in taken)
    report = Report(f"{counted(len(trace), 'row')} of {names}", warnings=list(log.assumptions))
    if others := [name for at, name in enumerate(log.table.names) if name and at not in taken]:
        listed = ", ".join(others[:6]) + ", ..." * (len(others) > 6)
        report.left_out.append(f"{counted(len(others), 'other column')} ({listed})")
    if not placed.all():
        report.left_out.append(f"{counted(int((~placed).sum()), 'row')} without a position")
    if "bank_deg" in profiles and turns(places) @ trace.profiles["bank_deg"][1:-1] < 0:
        report.warnings.append("the banking leans out of most corners; its sign may be reversed")
    if up == "y" and not options.mirror:
        game = "Forza" if log.is_from_forza else "Assetto Corsa"
        report.changed.append(
            f"took Y as up, and left and right as {game} has them; "
            "if the lap runs the wrong way round, add --mirror"
        )
    trace = without_wild_heights(trace, report)
    origin = origin_of(values[placed]) if from_gps else None
    start, finish = timing_places(log, trace.places, placed, origin)
    if start is not None and finish is not None and options.closed is None:
        trace = run_between(trace, start, finish, report)
    logged = "time" in log
    return Source(
        trace,
        report,
        from_gps=from_gps,
        timed=logged,
        from_logger=logged,
        start=finish if start is None else start,
        origin=origin,
    )


def _refuse_other_than_meters(log: Log, xy: Floats) -> None:
    """Scaled up to a road, g-forces would be a scribble, and degrees squashed or mirrored."""
    nearest, farthest = np.abs(xy).max(axis=1).min(), np.abs(xy).max()
    if "time" in log and farthest < 10:
        raise SandboxError("it has no latitude and longitude, and its X and Y look like g-forces")
    if nearest > 5 and farthest <= 180 and 0 < np.ptp(xy, axis=0).max() < 0.5:
        raise SandboxError("its places look like degrees; name the columns latitude and longitude")


def _positions(log: Log, pair: tuple[str, str], prefix: str = "") -> Floats:
    values = np.column_stack([log.with_gaps(prefix + name) for name in pair])
    # A logger leaves the position empty between fixes. Half a place in meters is a typo.
    if "x" in pair and (half := np.flatnonzero(np.isnan(values).sum(axis=1) == 1)).size:
        empty = prefix + pair[int(np.isnan(values[half[0], 1]))]
        raise log.table.error(log.table.rows[half[0]], log.column(empty), "must be a number")
    return values


def _widths(log: Log) -> dict[str, Floats]:
    if "left" in log and "right" in log:
        return {side: _within(log, side, MIN_HALF_WIDTH, MAX_WIDTH, "m") for side in _SIDE_TAGS}
    if "left" in log or "right" in log:
        raise SandboxError("it has a width for one side only; it needs both left and right")
    if "width" in log:
        return dict.fromkeys(_SIDE_TAGS, _within(log, "width", MIN_WIDTH, MAX_WIDTH, "m") / 2)
    return {}


def _banking(log: Log) -> Floats:
    channel = "bank" if "bank" in log else "banking"
    degrees = _within(log, channel, -MAX_BANK_DEG, MAX_BANK_DEG, "degrees", np.degrees(1))
    # TUM's public track files name it so, and theirs is positive where the left edge is higher.
    return -degrees if log.name(channel) == "banking_rad" else degrees


def _within(log: Log, channel: str, low: float, high: float, unit: str, scale: float = 1) -> Floats:
    values = (log.with_gaps(channel) * scale).round(9)
    wrong = np.flatnonzero((values < low) | (values > high))
    if wrong.size:
        complaint = f"must be from {low:g} to {high:g} {unit}"
        raise log.table.error(log.table.rows[wrong[0]], log.column(channel), complaint)
    return log[channel] * scale


def _from_edges(log: Log, pair: tuple[str, str]) -> Source:
    """The two edges side by side in each row. One may have more rows than the other."""
    values = np.vstack([_positions(log, pair, f"{side}_") for side in _SIDE_TAGS])
    sides = np.repeat(list(_SIDE_TAGS), len(log.table.rows))
    heights = None
    if "left_z" in log and "right_z" in log:
        heights = np.concatenate((log["left_z"], log["right_z"]))
    return _between_sides(values, sides, heights, pair, "edge point")


def _from_markers(log: Log, pair: tuple[str, str]) -> Source | None:
    """Rows that each mark one side of the road, as cones do. None for an ordinary line."""
    tags = [tag.lower() for tag in log.table.cells(log.column("tag"))] if "tag" in log else []
    sides = np.array([_side_of(tag) for tag in tags])
    colored = sum(any(word in tag for word in ("cone", "blue", "yellow")) for tag in tags)
    named = "cones" in log.table.path.stem.lower() or any("cone" in n for n in log.table.names)
    cones = named or colored > len(tags) / 2
    if set(_SIDE_TAGS) <= set(sides) and (sides != "").mean() > 0.5:
        heights = log.with_gaps("z") if "z" in log else None
        marker = "cone" if cones else "edge point"
        return _between_sides(_positions(log, pair), sides, heights, pair, marker)
    if cones:
        raise SandboxError(
            "it is a list of cones, not a center line; to get the road between them, add a column "
            "named tag that says blue or left, and yellow or right"
        )
    return None


def _side_of(tag: str) -> str:
    return next((side for side, words in _SIDE_TAGS.items() if any(w in tag for w in words)), "")


def _between_sides(
    values: Floats, sides: np.ndarray, heights: Floats | None, pair: tuple[str, str], marker: str
) -> Source:
    from sandbox.importers.outlines import in_rows, road_between

    placed = ~np.isnan(values).any(axis=1)
    if min((placed & (sides == side)).sum() for side in _SIDE_TAGS) < 2:
        raise SandboxError(f"each side of the road needs at least 2 {marker}s")
    places: Vectors = (on_local_map if "latitude" in pair else as_vectors)(values[placed])
    markers = Trace(places, {} if heights is None else {"z": heights[placed]})
    left, right = (markers[sides[placed] == side] for side in _SIDE_TAGS)
    if not (np.abs(places) < 1e9).all():
        raise SandboxError("an edge has a coordinate that is not a number below 1e+09")
    if marker == "cone":
        left, right = in_rows(left), in_rows(right)
    road = road_between(left, right, keep_direction=marker != "cone")
    report = Report(
        f"the road between {len(left):,} {marker}s on the left and {len(right):,} on the right"
    )
    if others := len(markers) - len(left) - len(right):
        report.left_out.append(f"{counted(others, marker)} on neither side")
    origin = origin_of(values[placed]) if "latitude" in pair else None
    return Source(road, report, [left.places, right.places], origin=origin)
