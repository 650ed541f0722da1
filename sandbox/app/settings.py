"""What the game remembers between launches, as settings.toml holds it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from sandbox.app.input import pad
from sandbox.app.input.bindings import KEYS_PER_ACTION, Action, name_of, symbol_of
from sandbox.app.input.wheel_bindings import WheelSettings
from sandbox.core.controls import AssistLevel
from sandbox.core.schema import Spec, quantity
from sandbox.formats.folders import DEFAULT_CAR, DEFAULT_TRACK
from sandbox.formats.validation import validate
from sandbox.render.follow_camera import CameraMode
from sandbox.render.quality import QualityName
from sandbox.vehicle.setup import CarSetup

FILE_NAME = "settings.toml"
MAX_DEAD_ZONE = 0.5
NAME_LENGTH = 40

SpeedUnit = Literal["km/h", "mph"]
SPEED_UNITS: dict[SpeedUnit, float] = {"km/h": 3.6, "mph": 3600 / 1609.344}
"""Of each, to a meter a second."""
ASSISTS: dict[AssistLevel, str] = {
    "line": "you steer the path, it finds the drift",
    "full": "the keys choose the drift angle",
    "light": "it counter-steers and eases the throttle",
    "minimal": "it only counter-steers, so you can spin",
    "off": "the car is all yours",
}
"""From the most help to none."""
HudSize = Literal["small", "normal", "large"]
HUD_SCALES: dict[HudSize, float] = {"small": 0.875, "normal": 1.0, "large": 1.25}
HudDetail = Literal["slim", "full", "none"]
TireView = Literal["angle", "curve", "grip", "ratio"]
Tip = Literal["school", "drift", "braking", "reset", "spin"]


def _as_pad_button(name: str) -> str:
    if name and name not in pad.LABELS:
        raise ValueError(f"there is no pad button named {name!r}")
    return name


_PadButton = Annotated[str, Field(max_length=32), AfterValidator(_as_pad_button)]
_KeyName = Annotated[str, Field(max_length=32), AfterValidator(lambda n: name_of(symbol_of(n)))]
_Keys = Annotated[tuple[_KeyName, ...], Field(max_length=KEYS_PER_ACTION)]


class Settings(Spec):
    FORMAT = 3

    assist: AssistLevel = Field("line", description="How much the game helps to hold a drift.")
    second_assist: AssistLevel = Field("line", description="The second player's, in split screen.")
    manual_gears: bool = Field(False, description="Shift by hand.")
    speed_unit: SpeedUnit = Field("km/h", description="For the speedometer.")
    units: Literal["metric", "us"] = Field(
        "metric", description="For the garage: kg, kW and bar, or lb, hp and psi."
    )
    player_name: str | None = Field(
        None,
        max_length=NAME_LENGTH,
        description="Shown on the runs and events that you send. Asked for when you first share.",
    )
    fullscreen: bool = Field(False, description="Fill the screen.")
    volume: float = quantity(0.6, 0, 1, "", "The loudness of the engine, tires and impacts.")
    muted: bool = Field(False, description="Silence all sound.")
    dead_zone: float = quantity(
        0.1, 0, MAX_DEAD_ZONE, "", "The travel of a stick or trigger that is ignored."
    )
    rumble: float = quantity(1.0, 0, 1, "", "How hard a pad shakes in slides and impacts.")
    track: str = Field(DEFAULT_TRACK, max_length=255, description="The track to start on.")
    layout: str | None = Field(
        None, max_length=40, description="Of that track, if not its main road."
    )
    reverse: bool = Field(False, description="Start on that track in reverse.")
    car: str = Field(DEFAULT_CAR, max_length=255, description="The car to start in.")
    keys: dict[Action, _Keys] = Field(
        {}, description="The actions whose keys are not the default ones."
    )
    pad_buttons: dict[Action, _PadButton] = Field(
        {}, description="The actions whose pad button is not the default one."
    )
    wheel: WheelSettings = Field(
        default_factory=WheelSettings, description="The steering wheel and what goes with it."
    )
    steering_sensitivity: float = quantity(
        1.0, 0.5, 1.5, "", "Less makes keys and sticks steer gently. More makes a stick sharper."
    )
    tire_heat: bool = Field(
        True, description="Tires warm up and wear, in cars whose setup has heat."
    )
    guides: bool = Field(
        False, description="Show the line, where to brake and where to start a slide."
    )
    tips: bool = Field(True, description="Show tips while driving.")
    learned_tips: tuple[Tip, ...] = Field(
        (), max_length=20, description="The tips that were followed, and are not shown again."
    )
    camera: CameraMode = Field("chase", description="Where the car is seen from.")
    camera_shake: bool = Field(True, description="A hit shakes the camera.")
    quality: QualityName = Field(
        "auto", description="Smoother edges and finer shadows cost speed. Auto suits the machine."
    )
    zoom: float = quantity(1.0, 0.5, 2, "", "More brings the camera closer.")
    look_ahead: float = quantity(1.0, 0, 2, "", "How far the camera looks ahead of the car.")
    hud: HudDetail = Field("slim", description="A few instruments, all the telemetry, or nothing.")
    hud_size: HudSize = Field("normal", description="Of the instruments.")
    large_graphs: bool = Field(False, description="A large tire panel.")
    tire_view: TireView = Field("angle", description="What the tire panel shows.")

    def as_driven(self, car: CarSetup) -> CarSetup:
        return car if self.tire_heat else car.without_heat()

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        return validate({**vars(self), **changes}, Settings, FILE_NAME)
