"""Cuts laps into corners and straights, and says which lap was ahead in each and why."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from sandbox.lab.channels import CHANNELS, Channel
from sandbox.lab.lap_trace import LapTrace
from sandbox.lab.overlay import Overlay
from sandbox.race.combos import DRIFT_ANGLE, DRIVING_SPEED, SPIN_ANGLE
from sandbox.track.arrays import Floats

Measure = Literal["time", "points"]

ENTRY_AND_EXIT = 30.0
"""Meters before and after a bend that count as part of the corner, for braking and driving out."""
SHORTEST_STRAIGHT = 30.0
"""What is left between two corners is shared out to them, if it is shorter than this."""
PRESSED = {"brake": 0.2, "throttle": 0.8}
"""How far down a pedal is when the driver is said to be on it."""
NOTICEABLE_METERS = 2.0
MOST_REASONS = 2
TIE_MARGIN: dict[Measure, float] = {"time": 0.015, "points": 5.0}
"""A smaller margin over one section is a tie."""
_PHASES = {
    True: ("going in", "in the middle", "coming out"),
    False: ("at the start", "in the middle", "at the end"),
}
"""The thirds of a corner, and of anything else."""


class LapSection(NamedTuple):
    label: str
    place: str
    """As part of a sentence: 'in corner 2'."""
    start: float
    end: float
    is_corner: bool = False


class Split(NamedTuple):
    section: LapSection
    results: tuple[float, ...]
    """Each lap's seconds or drift points there."""
    winner: int | None
    why: str
    """What the winner did better than the first lap or, if it is the first, than the next best."""


def sections_of(overlay: Overlay) -> list[LapSection]:
    """They cover, without gaps, as much of the road as every lap does."""
    start = float(overlay.distance[0])
    end = min((t.distance[-1] for t in overlay.traces if not t.lap), default=overlay.distance[-1])
    corners = [corner for corner in overlay.corners if start < corner.end and corner.start < end]
    if not corners:
        return [LapSection("All the way", "", start, float(end))]
    names, borders = [], [start]
    for before, after in pairwise((None, *corners, None)):
        first = before.end + ENTRY_AND_EXIT if before else start
        last = after.start - ENTRY_AND_EXIT if after else end
        if last - first >= SHORTEST_STRAIGHT:
            where = f"after corner {before.number}" if before else "from the start"
            names.append(("Straight", f"on the straight {where}", False))
            borders += [first] * bool(before) + [last] * bool(after)
        elif before and after:
            borders.append((first + last) / 2)
        if after:
            names.append((f"Corner {after.number}", f"in corner {after.number}", True))
    spans = pairwise(map(float, (*borders, end)))
    return [
        LapSection(label, place, *span, is_corner)
        for (label, place, is_corner), span in zip(names, spans, strict=True)
    ]


def splits_of(
    overlay: Overlay, measure: Measure = "time", speed: Channel = CHANNELS["speed"]
) -> list[Split]:
    """Each lap's results add up to its time, with a last row for any penalties, or its score.

    `speed` gives the unit that the reasons use.
    """
    traces, sections = overlay.traces, sections_of(overlay)
    are_whole = all(trace.lap for trace in traces)
    moments = []
    for trace in traces:
        last = trace.duration if are_whole else trace.time_at(sections[-1].end)
        moments.append([0.0, *(trace.time_at(each.start) for each in sections[1:]), last])
    splits = []
    for index, section in enumerate(sections):
        passes = [_Pass(t, *at[index : index + 2]) for t, at in zip(traces, moments, strict=True)]
        results = [each.seconds if measure == "time" else each.gain("points") for each in passes]
        winner, rival = _winner_and_rival(results, measure)
        why = ""
        if winner is not None:
            won, lost = passes[winner], passes[rival]
            phases = _PHASES[section.is_corner]
            is_timed = measure == "time"
            causes = _why_faster(won, lost, phases, speed) if is_timed else _why_scored(won, lost)
            reasons = [*_mishaps(won, lost, len(traces) > 2), *causes]
            why = ", ".join(reasons[:MOST_REASONS]) or "a little better all through"
        splits.append(Split(section, tuple(results), winner, why))
    penalties = tuple(trace.lap.penalty if trace.lap else 0.0 for trace in traces)
    if measure == "time" and are_whole and any(penalties):
        winner, _ = _winner_and_rival(penalties, measure)
        section = LapSection("Penalties", "in penalties", sections[0].start, sections[-1].end)
        why = "" if winner is None else "fewer cones hit or gates missed"
        splits.append(Split(section, penalties, winner, why))
    return splits


def totals(splits: Sequence[Split]) -> list[float]:
    return [sum(results) for results in zip(*(split.results for split in splits), strict=True)]


def result_texts(results: Sequence[float], measure: Measure) -> list[str]:
    """The first in full, and the others as differences from it."""
    digits = 2 if measure == "time" else 0
    first, *others = (round(result, digits) for result in results)
    return [f"{first:z,.{digits}f}", *(f"{each - first:+z,.{digits}f}" for each in others)]


def verdicts(results: Sequence[float], measure: Measure) -> list[int]:
    """For each result: 1 if it beats the first, -1 if it loses to it, and 0 for a tie."""
    gains = ((result - results[0]) * (-1 if measure == "time" else 1) for result in results)
    return [int(np.sign(gain)) if abs(gain) >= TIE_MARGIN[measure] else 0 for gain in gains]


def margin_of(splits: Sequence[Split], index: int) -> str | None:
    """Of one lap over the first, such as 'is 0.40 s slower, mostly in corner 2 (0.31 s)'."""
    if not (gap := _gap(splits, index, "time")):
        return None
    way = "slower" if gap > 0 else "faster"
    return f"is {_amount_text(gap, 'time')} {way}{_where(splits, index, gap, 'time')}"


def describe_laps(overlay: Overlay, measure: Measure = "time") -> list[str]:
    """With no winner, since one lap of each cannot tell which setup is better."""
    (first, *others), splits = overlay.traces, splits_of(overlay, measure)
    covered = splits[-1].section.end - splits[0].section.start
    reach = "" if all(t.lap for t in overlay.traces) else f" over the first {covered:,.0f} m"
    sentences = []
    for index, trace in enumerate(others, 1):
        laps = f"The laps shown of “{first.name}” and “{trace.name}”"
        if gap := _gap(splits, index, measure):
            where = _where(splits, index, gap, measure)
            sentences.append(f"{laps} are {_amount_text(gap, measure)} apart{reach}{where}.")
        else:
            sentences.append(f"{laps} are level in {measure}{reach}.")
    return sentences


def _amount_text(amount: float, measure: Measure) -> str:
    return f"{abs(amount):.2f} s" if measure == "time" else f"{abs(amount):,.0f} drift points"


def _gap(splits: Sequence[Split], index: int, measure: Measure) -> float:
    digits, sums = 2 if measure == "time" else 0, totals(splits)
    return round(sums[index], digits) - round(sums[0], digits)


def _where(splits: Sequence[Split], index: int, gap: float, measure: Measure) -> str:
    if len(splits) == 1:
        return ""
    share, place = max(((s.results[index] - s.results[0]) / gap, s.section.place) for s in splits)
    how = "mostly" if share > 0.5 else "most of all"
    return f", {how} {place} ({_amount_text(gap * share, measure)})"


def _winner_and_rival(results: Sequence[float], measure: Measure) -> tuple[int | None, int]:
    best, *rest = sorted(range(len(results)), key=results.__getitem__, reverse=measure == "points")
    rival = rest[0] if rest and best == 0 else 0
    return best if abs(results[best] - results[rival]) >= TIE_MARGIN[measure] else None, rival


class _Pass:
    """One car's way through one section."""

    def __init__(self, trace: LapTrace, start: float, end: float) -> None:
        self.trace, self.seconds = trace, end - start
        inside = trace.time[(start < trace.time) & (trace.time < end)]
        self.time = np.concatenate(([start], inside, [end]))
        self.distance = np.interp(self.time, trace.time, trace.distance)
        self.meters = self["speed"] * (np.diff(self.time, prepend=start))
        """Driven since the sample before."""

    def __getitem__(self, key: str) -> Floats:
        return np.interp(self.time, self.trace.time, self.trace.values[key])

    def gain(self, key: str) -> float:
        return float(self[key][-1] - self[key][0])

    def presses(self, pedal: str) -> Floats:
        """The distances at which a pedal goes down."""
        return self.distance[1:][np.diff((self[pedal] >= PRESSED[pedal]).astype(int)) > 0]

    def mishaps(self) -> list[str]:
        is_spinning = (np.abs(self["drift_angle"]) > SPIN_ANGLE) & (self["speed"] > DRIVING_SPEED)
        happened = {
            "spun": is_spinning.any(),
            "hit a wall": self.gain("wall_hits") >= 1,
            "left the road": self["on_road"].min() < 0.5,
        }
        return [mishap for mishap, did in happened.items() if did]


def _mishaps(won: _Pass, lost: _Pass, by_name: bool) -> Iterator[str]:
    if mishaps := [mishap for mishap in lost.mishaps() if mishap not in won.mishaps()]:
        name = f"“{lost.trace.name}”" if by_name else "the other"
        yield f"{name} {' and '.join(mishaps)}"


def _why_faster(won: _Pass, lost: _Pass, phases: Sequence[str], speed: Channel) -> Iterator[str]:
    """Time is the line's length over the speed. Each cause is ranked by the seconds it is worth."""
    saved = lost.meters.sum() - won.meters.sum()
    causes = []
    if saved >= NOTICEABLE_METERS / 2:
        causes.append((saved * lost.seconds / lost.meters.sum(), f"a line {saved:.0f} m shorter"))
    thirds = pairwise(np.linspace(won.distance[0], won.distance[-1], 4))
    for phase, (start, end) in zip(phases, thirds, strict=True):
        places = np.linspace(start, end, 20)
        fast, slow = (np.interp(places, p.distance, p["speed"]).mean() for p in (won, lost))
        if (more := (fast - slow) * speed.scale) >= 0.5:
            seconds = (end - start) * (1 / max(slow, 0.1) - 1 / fast)
            pedal = _pedal_work(won, lost, start, end)
            causes.append((seconds, f"{more:.0f} {speed.unit} faster {phase}{pedal}"))
    margin = lost.seconds - won.seconds
    return (cause for seconds, cause in sorted(causes, reverse=True) if seconds > 0.2 * margin)


def _pedal_work(won: _Pass, lost: _Pass, start: float, end: float) -> str:
    """Where the slower car first braked, or the faster one last went on the throttle."""
    mine, theirs = won.presses("brake"), lost.presses("brake")
    if len(theirs) and start <= theirs[0] < end:
        if won["brake"].max() < PRESSED["brake"]:
            return " (no braking)"
        if len(mine) and mine[0] - theirs[0] >= NOTICEABLE_METERS:
            return f" (braked {mine[0] - theirs[0]:.0f} m later)"
    mine, theirs = won.presses("throttle"), lost.presses("throttle")
    if len(mine) and len(theirs) and start <= mine[-1] < min(end, theirs[-1] - NOTICEABLE_METERS):
        return f" (throttle {theirs[-1] - mine[-1]:.0f} m earlier)"
    return ""


def _why_scored(won: _Pass, lost: _Pass) -> Iterator[str]:
    """Points are a product, so each factor is ranked by the ratio between the two cars."""
    if (dropped := -np.diff(lost["points"]).clip(max=0).sum()) >= TIE_MARGIN["points"]:
        yield f"kept its combo ({dropped:,.0f} points)"
    factors = []
    for each in won, lost:
        angle = np.abs(each["drift_angle"])
        sliding = each.meters * ((angle >= DRIFT_ANGLE) & (angle < SPIN_ANGLE))
        means = np.array((np.degrees(angle), each["multiplier"])) @ sliding
        factors.append((sliding.sum(), *(means / max(sliding.sum(), 1e-9))))
    (meters, angle, multiplier), (their_meters, their_angle, their_multiplier) = factors
    if not their_meters:
        if meters >= NOTICEABLE_METERS:
            yield f"drifted for {meters:.0f} m against none"
        return
    causes = (
        (meters / their_meters, f"drifted {meters - their_meters:.0f} m further"),
        (angle / their_angle, f"{angle - their_angle:.0f}° more angle"),
        (
            multiplier / their_multiplier,
            f"multiplier {multiplier:.1f} against {their_multiplier:.1f}",
        ),
    )
    yield from (cause for ratio, cause in sorted(causes, reverse=True) if ratio > 1.04)
