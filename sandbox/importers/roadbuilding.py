"""From the line that a reader found to a track: cleans it, fits points, and reports each change."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from pydantic import ValidationError

from sandbox.core.errors import SandboxError
from sandbox.core.text import counted
from sandbox.importers.hairpins import narrowed_between_legs
from sandbox.importers.heights import with_heights_filled, with_smooth_heights, without_drift
from sandbox.importers.polylines import ends_meet
from sandbox.importers.projection import on_globe
from sandbox.importers.recordings import (
    gaps_in,
    lap_between_paddock_drives,
    one_lap,
    started_at,
    without_wild_fixes,
)
from sandbox.importers.source import Imported, ImportOptions, Progress, Report, Source
from sandbox.track.arrays import Floats, Vectors, as_xy
from sandbox.track.compiled import center_line
from sandbox.track.fitting import TOLERANCE, fit_guide, guide_for
from sandbox.track.resizing import with_length
from sandbox.track.smoothing import TIGHTEST_RADIUS, denoised, swung_wide
from sandbox.track.spec import MAX_COORDINATE, MIN_LENGTH, Point, TrackSpec, check_length
from sandbox.track.trace import Trace

_FARTHEST = 1e12
_LOOSEST_TOLERANCE = 1.5
_NOTABLE_CHANGE = 0.02
"""A change of length past this share is a warning."""
_DRAWN_WIDTHS = 6.0, 20.0
"""A drawing's road is brought into this range when it is rescaled, since maps exaggerate it."""

_TIGHTEST_ON_MAPS = 8.0
"""Streets meet at a point, and a junction has room for this radius."""
_LENGTH_KEPT = 0.994
"""A GPS line that loses more than this share to its corners is fitted again, swinging wide."""


def build_track(
    source: Source, options: ImportOptions, progress: Progress = lambda _: None
) -> Imported:
    report = source.report
    # What lies around a road is scaled with it, at the end.
    length_first = None if options.heights or source.streets is not None else options.length
    lines = source.lines or [source.trace.places]
    trace = _distinct(source.trace)
    if source.closed is None:
        # Noise and laps are judged in meters, so a small drawing is enlarged at once.
        scale = max((length_first or 0) / trace.length, 1)
        trace, closed, noise, measured = _cleaned(_scaled(trace, scale), source, options)
    else:
        scale, closed, noise, measured = 1, source.closed, 0.0, trace.length
        if options.closed and not closed:
            closed, measured = True, trace.looped().length
    if length_first:
        rest = length_first / max((trace.looped() if closed else trace).length, 1e-9)
        trace, noise, measured = _scaled(trace, rest), noise * rest, measured * rest
        scale *= rest
    check_length(trace.length)
    if source.unscaled:
        trace = _with_drawn_widths(trace, scale, report)
    # A national grid's coordinates are too far out to keep.
    far = np.abs(as_xy(trace.places)).max() > 0.99 * MAX_COORDINATE
    origin = trace.places[0] if far else 0j
    if far:
        trace = trace.moved(trace.places - origin)
        report.changed.append("moved the first point to the origin")
    if closed and source.from_gps:
        trace = without_drift(trace)
    if closed and source.start is not None:
        trace = started_at(trace, source.start * scale - origin, report)

    tolerance = min(max(TOLERANCE, 0.7 * noise), _LOOSEST_TOLERANCE)
    tightest = TIGHTEST_RADIUS if source.streets is None else _TIGHTEST_ON_MAPS
    guide = guide_for(trace, closed, tolerance, tightest)
    if (
        source.from_gps
        and guide.length < _LENGTH_KEPT * (trace.looped() if closed else trace).length
    ):
        guide = guide_for(swung_wide(trace, closed), closed, tolerance)
        report.changed.append("swung wide at sharp corners and dead ends, to keep the length")
    fields = source.fields | {"real_place": source.origin is not None}
    if options.heights and source.origin:
        from sandbox.importers.real_heights import on_terrain, open_survey  # slow to import

        survey = open_survey(options.heights, source.origin[1], progress)
        globe = partial(_on_globe, shift=origin, origin=source.origin)
        guide, landscape = on_terrain(guide, closed, source, survey, globe)
        fields = fields | landscape
    elif "z" in guide.profiles:
        guide = with_smooth_heights(guide, trace, closed, source.from_gps, report)
    guide = narrowed_between_legs(guide, closed, TrackSpec.model_fields["width"].default, report)
    track = _walled(_track(fit_guide(guide, closed, tolerance), closed, fields), guide)
    length = center_line(track).length
    _report_length(report, measured, length, len(track.points))
    if source.layouts:
        from sandbox.importers.circuit_layouts import with_true_layouts  # only maps need it

        track = with_true_layouts(track, source.layouts, report)
    rest = (options.length or length) / length
    if options.length:
        track = with_length(track, options.length)
    lines = [np.asarray((line * scale - origin) * rest) for line in lines]
    return Imported(
        track, report, lines, source.layouts, source.streets, scale * rest, source.origin
    )


def _on_globe(places: Vectors, shift: complex, origin: tuple[float, float]) -> Floats:
    return on_globe(places + shift, origin)


def _walled(track: TrackSpec, guide: Trace) -> TrackSpec:
    """With walls along each stretch that has some of the guide's."""
    if "walls" not in guide.profiles:
        return track
    center = center_line(track)
    needed = guide.distances[guide.profiles["walls"] > 0.5] * center.length / guide.length
    stretches = set((np.searchsorted(center.point_distances, needed, side="right") - 1).tolist())
    points = tuple(
        point.model_copy(update={"walls": "both"}) if number in stretches else point
        for number, point in enumerate(track.points)
    )
    return track.model_copy(update={"points": points})


def _track(points: tuple[Point, ...], closed: bool, fields: dict[str, Any]) -> TrackSpec:
    try:
        return TrackSpec(closed=closed, points=points, **fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise SandboxError(
            f"it has too much for one track: {fault['loc'][0]}: {fault['msg']}"
        ) from None


def _report_length(report: Report, before: float, after: float, points: int) -> None:
    change = after / before - 1
    report.changed.append(f"fitted a smooth road through {points:,} points")
    if abs(change) > _NOTABLE_CHANGE:
        advice = "; if it is a scale model, give it a larger length" if change < -0.1 else ""
        report.warnings.append(
            f"smoothing the line and rounding its corners changed the length by {change:+.1%}, "
            f"from {before:,.0f} m to {after:,.0f} m{advice}"
        )


def _distinct(trace: Trace) -> Trace:
    if not (np.abs(as_xy(trace.places)) < _FARTHEST).all():
        raise SandboxError(f"it has a coordinate that is not a number below {_FARTHEST:g}")
    if trace.length < 1e-9:
        raise SandboxError("a road needs at least 2 points in different places")
    return with_heights_filled(trace[np.append(True, np.diff(trace.places) != 0)])


def _scaled(trace: Trace, factor: float) -> Trace:
    """Heights scale too, so that grades stay. Widths do not."""
    heights = {"z": trace.profiles["z"] * factor} if "z" in trace.profiles else {}
    return Trace(trace.places * factor, trace.profiles | heights)


def _cleaned(
    trace: Trace, source: Source, options: ImportOptions
) -> tuple[Trace, bool, float, float]:
    """One lap without jitter; whether it is a loop; the jitter; and the length to compare with."""
    if trace.length < MIN_LENGTH:
        raise SandboxError(
            f"the line is only {trace.length:.3g} m long; give a length to scale it to, "
            "or, if these are degrees, name the columns latitude and longitude"
        )
    report, steady = source.report, without_wild_fixes(trace, source.timed)
    if len(steady) < len(trace):
        report.left_out.append(f"{counted(len(trace) - len(steady), 'point')} far off the line")
    trace, noise = denoised(steady)
    if noise:
        trace = trace.thinned(3 * min(noise, _LOOSEST_TOLERANCE))
        report.changed.append(f"smoothed away jitter of about {noise:.2f} m")
    lap = None
    if options.closed is not False:
        lap = one_lap(trace, gaps_in(trace) if source.timed else np.zeros((0, 2)))
        if not lap and source.from_logger:
            lap = lap_between_paddock_drives(trace)
    _report_gaps(lap or trace, source)
    if lap:
        report.left_out.append(
            f"all but one lap: the whole line is {trace.length:,.0f} m long, "
            f"or {trace.length / lap.length:.1f} laps"
        )
        return lap, True, noise, lap.length
    closed = ends_meet(trace) if options.closed is None else options.closed
    if source.from_logger and not closed and options.closed is None:
        report.warnings.append("found no whole lap in the log, so the road is the whole drive")
    gap = abs(trace.places[-1] - trace.places[0]) * closed
    if gap > max(2 * np.median(np.diff(trace.distances)), 1):
        report.changed.append(f"closed a gap of {gap:,.0f} m between the ends")
    return trace, closed, noise, steady.length + gap


def _report_gaps(trace: Trace, source: Source) -> None:
    if source.timed and len(gaps := np.diff(gaps_in(trace))):
        source.report.warnings.append(
            f"the recording has {counted(len(gaps), 'gap')} of up to {gaps.max():,.0f} m, "
            "where the road was drawn straight"
        )


def _with_drawn_widths(trace: Trace, scale: float, report: Report) -> Trace:
    if "left" not in trace.profiles:
        return trace
    drawn = 2 * float(np.median(trace.profiles["left"]))
    width = float(np.clip(drawn * scale, _DRAWN_WIDTHS[0], max(_DRAWN_WIDTHS[1], drawn)))
    if abs(width - drawn * scale) > 0.1:
        report.changed.append(
            f"made the road {width:.0f} m wide, from {drawn * scale:.1f} m as drawn"
        )
    sides = {side: trace.profiles[side] * width / drawn for side in ("left", "right")}
    return replace(trace, profiles=trace.profiles | sides)
