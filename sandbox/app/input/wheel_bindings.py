"""Which axis or button of which device does what on a steering wheel, as the settings hold it."""

from typing import Literal, Self

from pydantic import Field, model_validator

from sandbox.app.input.bindings import ACTIONS, Action
from sandbox.core.controls import REVERSE
from sandbox.core.maths import ramp
from sandbox.core.schema import Spec, quantity

Gear = Literal["gear_1", "gear_2", "gear_3", "gear_4", "gear_5", "gear_6", "gear_7", "reverse"]
MenuButton = Literal["menu_choose", "menu_back", "menu_up", "menu_down", "menu_left", "menu_right"]
WheelControl = Literal["steer", Gear, MenuButton, Action]

GEARS: dict[WheelControl, int] = {
    "gear_1": 1, "gear_2": 2, "gear_3": 3, "gear_4": 4, "gear_5": 5, "gear_6": 6, "gear_7": 7,
    "reverse": REVERSE,
}  # fmt: skip
MENU_BUTTONS: dict[WheelControl, str] = {
    "menu_choose": "a", "menu_back": "b",
    "menu_up": "up", "menu_down": "down", "menu_left": "left", "menu_right": "right",
}  # fmt: skip
"""The pad's button that each stands for."""
PEDALS: tuple[WheelControl, ...] = "throttle", "brake", "clutch", "handbrake"
_FIRST: tuple[Action, ...] = "throttle", "brake", "clutch", "handbrake", "shift_up", "shift_down"
TITLES: dict[WheelControl, str] = {
    "steer": "Steering",
    **{action: ACTIONS[action].title for action in _FIRST},
    **{gear: gear.replace("_", " ").capitalize() for gear in GEARS},
    **{button: f"Menus: {button.removeprefix('menu_')}" for button in MENU_BUTTONS},
    **{action: about.title for action, about in ACTIONS.items() if action not in ("left", "right")},
}


class WheelBinding(Spec):
    device: str = Field(max_length=255, description="Its USB numbers and its name.")
    input: str = Field(
        pattern=r"^((axis|button) \d{1,3}|hat \d (up|down|left|right))$",
        description="Such as `axis 0`, `button 4` or `hat 0 up`.",
    )
    rest: float = quantity(0.0, -1, 1, "", "What it reads when let go, or steered fully right.")
    full: float = quantity(1.0, -1, 1, "", "What it reads when pressed, or steered fully left.")
    dead_zone: float = quantity(0.0, 0, 0.4, "", "The travel that is ignored.")
    full_at: float = quantity(1.0, 0.5, 1, "", "The travel at which a pedal gives its all.")

    @model_validator(mode="after")
    def _has_travel(self) -> Self:
        if self.rest == self.full:
            raise ValueError("`rest` and `full` must differ")
        return self

    @property
    def is_axis(self) -> bool:
        return self.input.startswith("axis")

    @property
    def device_name(self) -> str:
        return self.device.partition(" ")[2]

    @property
    def label(self) -> str:
        return self.input.capitalize()

    def level(self, reading: float) -> float:
        return ramp(ramp(reading, self.rest, self.full), self.dead_zone, self.full_at)

    def turn(self, reading: float) -> float:
        """From -1 at the right stop to 1 at the left."""
        turn = 2 * ramp(reading, self.rest, self.full) - 1
        return ramp(turn, self.dead_zone, 1) - ramp(-turn, self.dead_zone, 1)

    def inverted(self) -> "WheelBinding":
        return self.model_copy(update={"rest": self.full, "full": self.rest})

    def clashes_with(self, other: "WheelBinding") -> bool:
        """Two pedals may share an axis, if each has its own half."""
        is_same_way = (self.full > self.rest) == (other.full > other.rest)
        return (self.device, self.input) == (other.device, other.input) and is_same_way


class WheelSettings(Spec):
    rotation_deg: float = quantity(
        900.0, 180, 2520, "°", "How far the wheel turns from stop to stop, as its driver is set."
    )
    range_deg: float = quantity(
        900.0, 180, 1440, "°", "The turn from full left lock to full right. Less steers quicker."
    )
    force: float = quantity(0.3, 0, 1, "", "The most of the motor's strength that is used.")
    invert_force: bool = Field(False, description="For a motor that pushes the wrong way.")
    controls: dict[WheelControl, WheelBinding] = Field({}, description="What does what.")

    @property
    def devices(self) -> set[str]:
        return {binding.device for binding in self.controls.values()}

    @property
    def lock_deg(self) -> float:
        """The turn from the center that gives full lock."""
        return min(self.range_deg, self.rotation_deg) / 2

    def holder_of(self, binding: WheelBinding, beside: WheelControl) -> WheelControl | None:
        """Another control that it works already. A button may have a second job in menus."""
        for control, own in self.controls.items():
            is_rival = (control in MENU_BUTTONS) == (beside in MENU_BUTTONS)
            if control != beside and is_rival and own.clashes_with(binding):
                return control
        return None

    def bound(self, control: WheelControl, binding: WheelBinding | None) -> "WheelSettings":
        """Give a control an input, taking it from where it was. None leaves it without."""
        freed = control, binding and self.holder_of(binding, control)
        controls = {other: own for other, own in self.controls.items() if other not in freed}
        if binding:
            controls[control] = binding
        return self.model_copy(update={"controls": controls})
