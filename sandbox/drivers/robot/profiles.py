"""Who the robots are: three skills, and three characters at each."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

from sandbox.vehicle.setup import CarSetup

Skill = Literal["novice", "amateur", "expert"]
SKILLS: tuple[Skill, ...] = ("novice", "amateur", "expert")


class Ability(NamedTuple):
    """Chosen so that a novice laps about as fast as a newcomer on the keys."""

    grip: float
    """The share of an expert's cornering and braking that it uses in a race."""
    acceleration: float
    """The most that it asks for in a race, in m/s²."""
    angle: float
    """The share of an expert's drift angle."""
    margin: float
    """Meters that it keeps from the road's edges, beyond an expert's."""
    chase_distance: float
    """Meters that it keeps behind a lead, beyond an expert's."""
    patience: float
    """From 0 to 1, how far it slows down as the lead for a chase that has fallen behind."""


ABILITIES: dict[Skill, Ability] = {
    "novice": Ability(
        grip=0.54, acceleration=2.2, angle=0.65, margin=1.6, chase_distance=5.0, patience=1.0
    ),
    "amateur": Ability(
        grip=0.78, acceleration=3.6, angle=0.82, margin=0.8, chase_distance=2.2, patience=0.6
    ),
    "expert": Ability(
        grip=1.0, acceleration=inf, angle=1.0, margin=0.0, chase_distance=0.0, patience=0.0
    ),
}


@dataclass(frozen=True)
class RobotProfile:
    name: str
    skill: Skill
    description: str = ""
    angle: float = 0.0
    """From -1, shallow and quick drifts, to 1, deep and slow ones."""
    aggression: float = 0.0
    """From -1 to 1: how closely it follows, and how readily it tries to pass."""

    @cached_property
    def ability(self) -> Ability:
        """Its skill's, as its character changes it."""
        base = ABILITIES[self.skill]
        return base._replace(
            grip=min(base.grip * (1 + 0.02 * (self.aggression - self.angle)), 1.0),
            angle=base.angle * (1 + 0.1 * self.angle),
            chase_distance=max(base.chase_distance - 0.7 * self.aggression, 0.0),
        )


EXPERT = RobotProfile("Apex", "expert", "Exact in everything.")
RIVALS = (
    RobotProfile("Tortoise", "novice", "Careful, and keeps its distance.", -0.5, -1.0),
    RobotProfile("Doughnut", "novice", "All angle and no hurry.", 1.0, -0.3),
    RobotProfile("Sparky", "novice", "Eager, with shallow slides.", -0.6, 1.0),
    RobotProfile("Metronome", "amateur", "Tidy, and easy to chase.", 0.0, -0.8),
    RobotProfile("Smokestack", "amateur", "Throws big angles, and pays in speed.", 1.0, 0.0),
    RobotProfile("Terrier", "amateur", "Shallow, quick and always at your door.", -0.8, 1.0),
    RobotProfile("Sidewinder", "expert", "The deepest angles of all.", 1.0, -1.0),
    RobotProfile("Shadow", "expert", "Gives up angle for speed, and dives for gaps.", -1.0, 1.0),
    EXPERT,
)


class Rival(NamedTuple):
    """A robot's entry in a battle or a race."""

    car: CarSetup
    profile: RobotProfile = EXPERT

    @property
    def name(self) -> str:
        return self.profile.name
