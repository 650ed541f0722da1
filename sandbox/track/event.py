"""The rules that a track can carry, so that everyone who gets it drives on equal terms."""

from typing import Literal, get_args

from pydantic import Field

from sandbox.core.controls import AssistLevel
from sandbox.core.schema import Spec
from sandbox.vehicle.setup import CarSetup

EventMode = Literal["time", "free", "judged"]
ASSIST_LEVELS: tuple[AssistLevel, ...] = get_args(AssistLevel)
"""From no help to the most."""


class ClubEvent(Spec):
    name: str = Field("", max_length=60, description="What the club calls it.")
    author: str = Field("", max_length=80, description="Who runs it.")
    mode: EventMode = Field(description="Time attack, free drift or a judged run.")
    layout: str | None = Field(None, max_length=40, description="If not the main road.")
    reverse: bool = Field(False, description="Whether it is driven the other way.")
    assist: AssistLevel = Field(ASSIST_LEVELS[-1], description="The most help allowed.")
    car: CarSetup = Field(description="Everyone's setup, with the keys of a car file.")

    @property
    def assist_text(self) -> str:
        ends = {ASSIST_LEVELS[0]: "no assist", ASSIST_LEVELS[-1]: "any assist"}
        return ends.get(self.assist, f"assist up to {self.assist}")

    def allowed(self, level: AssistLevel) -> AssistLevel:
        """That level, or the most that the rules allow."""
        return min(level, self.assist, key=ASSIST_LEVELS.index)
