"""What the game remembers between launches, as settings.toml holds it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from sandbox.app.input.bindings import KEYS_PER_ACTION, Action, name_of, symbol_of
from sandbox.core.controls import AssistLevel
from sandbox.core.spec import Spec, quantity
from sandbox.formats.folders import DEFAULT_CAR, DEFAULT_TRACK
from sandbox.formats.validation import validate

FILE_NAME = "settings.toml"
MAX_DEAD_ZONE = 0.5

SpeedUnit = Literal["km/h", "mph"]
SPEED_UNITS: dict[SpeedUnit, float] = {"km/h": 3.6, "mph": 3600 / 1609.344}
"""Of each, to a meter a second."""
_KeyName = Annotated[str, Field(max_length=32), AfterValidator(lambda n: name_of(symbol_of(n)))]


class Settings(Spec):
    assist: AssistLevel = Field("full", description="How much the game helps to hold a drift.")
    manual_gears: bool = Field(False, description="Shift by hand.")
    speed_unit: SpeedUnit = Field("km/h", description="For the speedometer.")
    fullscreen: bool = Field(False, description="Fill the screen.")
    volume: float = quantity(0.6, 0, 1, "", "The loudness of the engine, tires and impacts.")
    muted: bool = Field(False, description="Silence all sound.")
    dead_zone: float = quantity(
        0.1, 0, MAX_DEAD_ZONE, "", "The travel of a stick or trigger that is ignored."
    )
    rumble: float = quantity(1.0, 0, 1, "", "How hard a pad shakes in slides and impacts.")
    track: str = Field(DEFAULT_TRACK, max_length=255, description="The track to start on.")
    car: str = Field(DEFAULT_CAR, max_length=255, description="The car to start in.")
    keys: dict[Action, Annotated[tuple[_KeyName, ...], Field(max_length=KEYS_PER_ACTION)]] = Field(
        {}, description="The actions whose keys are not the default ones."
    )

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        return validate({**vars(self), **changes}, Settings, FILE_NAME)
