"""Finds out which input a person moved when asked to, and how far it goes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sandbox.app.input.wheel_bindings import WheelBinding

if TYPE_CHECKING:
    from sandbox.app.input.joysticks import Joystick

_LEAST_TRAVEL = 0.3
"""Of an axis's span of 2. Less is a tremor, or a foot that brushed the next pedal."""
_BACK_WITHIN = 0.08
_STILL_WITHIN, _STILL_FOR = 0.03, 0.25
_WAKING_JUMP = 0.8
_PEDAL_DEAD_ZONE, _PEDAL_FULL_AT = 0.04, 0.98


class _Stroke:
    """An axis's trip from where it lay."""

    def __init__(self, rest: float) -> None:
        self.rest = self.low = self.high = self.now = rest
        self.last_side = 0.0
        """The latest reading that was well off the middle."""
        self._paused_at, self._seconds_still = rest, 0.0

    @property
    def far(self) -> float:
        return self.high if self.high - self.rest > self.rest - self.low else self.low

    @property
    def travel(self) -> float:
        return abs(self.far - self.rest)

    @property
    def is_still(self) -> bool:
        return self._seconds_still >= _STILL_FOR

    @property
    def is_back(self) -> bool:
        return self.is_still and abs(self.now - self.rest) < _BACK_WITHIN * self.travel

    def follow(self, reading: float, seconds: float) -> None:
        self.now, self.low, self.high = reading, min(self.low, reading), max(self.high, reading)
        if abs(reading) > _LEAST_TRAVEL:
            self.last_side = reading
        self._seconds_still += seconds
        if abs(reading - self._paused_at) > _STILL_WITHIN:
            self._paused_at, self._seconds_still = reading, 0.0


class Capture:
    """Watches every input of the devices, from when it first sees them."""

    def __init__(self) -> None:
        self._strokes: list[tuple[str, str, _Stroke]] = []
        self._before: dict[tuple[str, str], float] = {}
        self._pressed: tuple[str, str] | None = None

    @property
    def travel(self) -> float:
        """Where the axis that has moved most is now, from 0 at rest to 1 at its farthest."""
        longest = self._longest()
        return abs(longest[2].now - longest[2].rest) / longest[2].travel if longest else 0.0

    @property
    def has_moved(self) -> bool:
        return self._longest() is not None

    def watch(
        self, joysticks: "Iterable[Joystick]", seconds: float, ignored: WheelBinding | None = None
    ) -> None:
        now = {(each.id, name): value for each in joysticks for name, value in each.read().items()}
        if ignored:
            now.pop((ignored.device, ignored.input), None)
        self._pressed = None
        for place, reading in now.items():
            before = self._before.get(place)
            if not place[1].startswith("axis"):
                self._pressed = place if reading and before == 0 else self._pressed
            # A pedal may read 0 until it is touched, and only then show where it rests.
            elif before is None or (abs(before) < 0.01 and abs(reading) > _WAKING_JUMP):
                self._strokes.append((*place, _Stroke(reading)))
        self._strokes = [each for each in self._strokes if each[:2] in now]
        for device, name, stroke in self._strokes:
            stroke.follow(now[device, name], seconds)
        self._before = now

    def button(self) -> WheelBinding | None:
        """One that has just gone down."""
        return self._pressed and WheelBinding(device=self._pressed[0], input=self._pressed[1])

    def pedal(self) -> WheelBinding | None:
        """One that has been pressed and let go."""
        longest = self._longest()
        if not longest or not longest[2].is_back:
            return None
        device, name, stroke = longest
        return WheelBinding(
            device=device, input=name, rest=round(stroke.rest, 3), full=round(stroke.far, 3),
            dead_zone=_PEDAL_DEAD_ZONE, full_at=_PEDAL_FULL_AT,
        )  # fmt: skip

    def steering(self) -> WheelBinding | None:
        """An axis that has gone to the left stop, to the right one, and back to the middle.

        It may have started anywhere, so the side that it was on last is the right.
        """
        for device, name, stroke in self._strokes:
            low, high = stroke.low, stroke.high
            left, right = (low, high) if stroke.last_side > 0 else (high, low)
            is_both_ways = min(high, -low) > max(_LEAST_TRAVEL, 0.7 * max(high, -low))
            is_centered = abs(stroke.now - (low + high) / 2) < (high - low) / 8
            if is_both_ways and is_centered and stroke.is_still:
                rest, full = round(right, 3), round(left, 3)
                return WheelBinding(device=device, input=name, rest=rest, full=full)
        return None

    def _longest(self) -> tuple[str, str, _Stroke] | None:
        """Of two trips of one axis that are as long, the one that has ended."""
        moved = [each for each in self._strokes if each[2].travel > _LEAST_TRAVEL]
        return max(moved, key=lambda each: (each[2].travel, each[2].is_back), default=None)
