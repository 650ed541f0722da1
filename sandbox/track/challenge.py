"""The author's run, as a track carries it."""

from typing import Annotated

from pydantic import Field

from sandbox.core.controls import AssistLevel
from sandbox.core.schema import Spec, quantity
from sandbox.vehicle.setup import CarSetup

_Seconds = Annotated[float, Field(ge=0, le=100_000)]


class AuthorsGhost(Spec):
    """All that it takes to race a lap or chase it, which is far less than a replay."""

    name: str = Field("", max_length=80, description="The driver's.")
    physics: int = quantity(..., 1, 1_000_000, "", "The physics version it was driven under.")
    assist: AssistLevel = Field("off", description="The most help that the driver had.")
    start: float = quantity(0.0, 0, 100_000, "s", "How far along the path the lap begins.")
    time: float = quantity(..., 0.001, 100_000, "s", "Of the lap, with its penalties.")
    penalty: float = quantity(0.0, 0, 100_000, "s", "Added in a gymkhana.")
    sectors: tuple[_Seconds, ...] = Field((), max_length=10, description="Their times.")
    car: CarSetup = Field(description="Its setup, with the keys of a car file.")
    path: str = Field(max_length=1_000_000, description="Five poses a second, packed, in Base64.")


class Challenge(Spec):
    """The ghost and the result to beat."""

    shape: str = Field(max_length=64, description="The fingerprint of the track it was driven on.")
    car: str = Field(max_length=80, description="The name of the setup it was driven in.")
    time: float | None = quantity(None, 0, 100_000, "s", "The lap time to beat.")
    score: float | None = quantity(None, 0, 1e9, "", "The score to beat.")
    judged: bool = Field(False, description="Whether the score is the judges' mark out of 100.")
    ghost: AuthorsGhost | None = Field(None, description="The lap to race.")
    run: str = Field(
        "", max_length=2_000_000, description="In place of a ghost: a whole replay, in Base64."
    )
