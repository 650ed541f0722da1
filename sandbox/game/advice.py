"""One sentence after a run, on what would gain the most."""

from collections.abc import Iterable
from math import sqrt

from sandbox.core.clock import TICK
from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.game.run import Seat
from sandbox.modes.mode import Mode
from sandbox.race import combos, tandem
from sandbox.race.events import ComboEnded, Event, LapStarted
from sandbox.race.judging import Deduction
from sandbox.race.tandem import CORNER, Role, TandemResult
from sandbox.track.compiled import Track

BY_CATEGORY = {
    "line": "Pass closer to the targets",
    "angle": "Hold more angle",
    "style": "Start each slide before the target, and hold it steady",
    "speed": "Carry more speed into the slides",
    "closeness": "Leave with the lead and brake when it does, to stay closer",
    "transitions": "Start each slide as the lead starts its own",
}
_IN_A_CHASE = {"line": "Follow the lead’s tracks", "angle": "Match the lead’s angle"}
BY_FAULT = {
    "spun": "Ease the throttle sooner as the angle grows",
    tandem.STRAIGHTENED: "Stay on the throttle and keep steering in, right through each corner",
    tandem.WRONG_WAY: "Swing the tail across before the next corner begins",
    tandem.OFF_ROAD: "Brake earlier, and leave room at the edge",
    tandem.PASSED: "Lift when you draw level",
    tandem.STOPPED: "Keep moving",
}
_AFTER_A_CONTACT = "Leave a little more room when the lead slows"

# What a second of each habit costs against the clock, roughly.
OFF_ROAD_COST, SLIDING_COST, COASTING_COST = 0.5, 0.15, 0.12
RECOVERY = 4.0
"""The acceleration with which speed that a wall took is regained."""
CORNERING_SHARE = 0.85
"""Of the tires' grip, which a good driver uses."""
STRAIGHT_ROAD = 1 / 200
_FOR_TIME = {
    "off road": "Brake before you turn in, to stay on the road",
    "walls": "Brake before you turn in, to keep off the walls",
    "sliding": "Slide less, since grip is faster",
    "slow corners": "Carry more speed through the corners",
    "coasting": "Get on the throttle sooner after each corner",
}
_FOR_POINTS = {
    "left the road": "Stay on the road, so that your combos are banked",
    "hit a wall": "Keep off the walls, so that your combos are banked",
    "spun": "Ease the throttle before a spin, so that your combos are banked",
    "gripping": "Slide through every corner, from before it begins",
    "angle": "Hold more angle",
    "linking": "Swing from each slide into the next, to raise the multiplier",
}
EVERY_TICKS = 5


def from_marks(losses: Iterable[Deduction], role: Role = "lead") -> str | None:
    lost = dict.fromkeys(BY_CATEGORY, 0.0)
    for loss in losses:
        lost[loss.category] += loss.points
    worst = max(lost, key=lambda category: lost[category])
    advice = (BY_CATEGORY | _IN_A_CHASE if role == "chase" else BY_CATEGORY)[worst]
    return (
        f"{advice}: that would gain up to {lost[worst]:.0f} points." if lost[worst] >= 1 else None
    )


def from_tandem(run: TandemResult, role: Role) -> str | None:
    if fault := next((fault for fault in run.faults if fault.role == role), None):
        return f"{BY_FAULT.get(fault.reason, _AFTER_A_CONTACT)}: a run with no fault comes first."
    if run.faults and role == "chase":
        return None
    return from_marks(run.lead_deductions if role == "lead" else run.chase_deductions, role)


class Habits:
    """Adds up what each of a driver's habits cost in a lap, in seconds or in points."""

    def __init__(self, track: Track, mode: Mode) -> None:
        self._track, self._mode = track, mode
        self._costs: dict[str, float] = {}
        self._last_lap: dict[str, float] = {}
        self._ticks = 0

    def watch(self, seat: Seat) -> None:
        """After each tick."""
        frame, mass = seat.frame, seat.setup.body.mass
        self._ticks += 1
        if self._mode.is_timed and frame.hits:
            lost_speed = sum(hit.impulse for hit in frame.hits if hit.is_wall) / mass
            self._add("walls", lost_speed**2 / (2 * RECOVERY * max(frame.speed, RECOVERY)))
        if self._ticks % EVERY_TICKS or seat.finished:
            return
        line = self._track.line
        bend = abs(line.curvature[min(int(frame.distance / line.spacing), len(line.curvature) - 1)])
        if self._mode.is_timed:
            self._watch_pace(frame, float(bend) * self._track.has_road, mass)
        else:
            self._watch_slides(frame, float(bend), seat.combo.multiplier)

    def note(self, event: Event) -> None:
        if isinstance(event, LapStarted):
            self._last_lap, self._costs = self._costs, {}
        elif isinstance(event, ComboEnded) and not event.banked and self._mode.counts_combos:
            self._add(event.reason, event.points)

    def advice(self, is_lapping: bool) -> str | None:
        """On the last whole lap, if the car has gone on into another."""
        texts = _FOR_TIME if self._mode.is_timed else _FOR_POINTS
        costs = self._last_lap if is_lapping else self._costs
        habit = max(texts, key=lambda each: costs.get(each, 0.0))
        cost = costs.get(habit, 0.0)
        if cost < (0.1 if self._mode.is_timed else 10):
            return None
        gain = f"{cost:.1f} s" if self._mode.is_timed else f"{round(cost, -1):,.0f} points"
        return f"{texts[habit]}: that would gain roughly {gain}."

    def _watch_pace(self, frame: Frame, bend: float, mass: float) -> None:
        seconds = EVERY_TICKS * TICK
        if not frame.on_road:
            self._add("off road", OFF_ROAD_COST * seconds)
        elif abs(combos.slide_angle(frame)) > combos.DRIFT_ANGLE:
            self._add("sliding", SLIDING_COST * seconds)
        elif bend > CORNER and frame.peak_force:
            possible = sqrt(CORNERING_SHARE * frame.peak_force / mass / bend)
            self._add("slow corners", ramp(frame.speed, possible, 0.0) * seconds)
        elif bend < STRAIGHT_ROAD and not frame.brake:
            self._add("coasting", COASTING_COST * (1 - frame.throttle) * seconds)

    def _watch_slides(self, frame: Frame, bend: float, multiplier: float) -> None:
        at_best = combos.POINTS_PER_METER * frame.speed * EVERY_TICKS * TICK
        depth = ramp(abs(combos.slide_angle(frame)), *combos.ANGLE)
        if depth:
            self._add("angle", at_best * multiplier * (1 - depth) / 2)
            self._add("linking", at_best * depth * max(1.75 - multiplier, 0.0))
        elif bend > CORNER and frame.on_road:
            self._add("gripping", at_best)

    def _add(self, habit: str, cost: float) -> None:
        self._costs[habit] = self._costs.get(habit, 0.0) + cost
