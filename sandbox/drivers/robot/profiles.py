"""Who the robots are: three skills, and three characters at each."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sandbox.core.maths import lerp
from sandbox.vehicle.setup import CarSetup

Skill = Literal["novice", "amateur", "expert"]
SKILLS: tuple[Skill, ...] = ("novice", "amateur", "expert")


class Ability(NamedTuple):
    """Tuned against the keyboard players of tests/benchmarks/ladder.py."""

    grip: float
    """The share of an expert's cornering and braking that it uses in a race."""
    acceleration: float
    """The share of an expert's that it uses in a race, or as the lead."""
    lead_pace: float
    """The share of an expert's speed that it leads at, where that is enough for a drift."""
    angle: float
    """The share of an expert's drift angle."""
    wobble: float
    """The share by which that angle swells and shrinks in a battle."""
    margin: float
    """Meters that it keeps from the road's edges, beyond an expert's."""
    chase_distance: float
    """Meters that it keeps behind a lead, beyond an expert's."""
    patience: float
    """From 0 to 1, how soon it waits as the lead for a chase that has fallen behind."""
    bunching: float
    """From 0 to 1, how far it fits its pace in a race to that of the field."""


ABILITIES: dict[Skill, tuple[Ability, Ability]] = {
    "novice": (
        Ability(0.37, 0.56, 0.78, 0.70, 0.40, 2.2, 7.0, 1.0, 1.0),
        Ability(0.43, 0.58, 0.78, 0.72, 0.40, 2.1, 6.8, 1.0, 1.0),
    ),
    "amateur": (
        Ability(0.52, 0.72, 0.80, 0.72, 0.40, 2.1, 6.2, 1.0, 0.9),
        Ability(0.58, 0.78, 0.82, 0.73, 0.38, 2.0, 5.6, 1.0, 0.8),
    ),
    "expert": (
        Ability(0.82, 1.00, 0.94, 0.82, 0.15, 0.8, 2.0, 0.0, 0.0),
        Ability(1.00, 1.00, 1.00, 1.00, 0.00, 0.0, 0.0, 0.0, 0.0),
    ),
}
"""The weakest of each skill, and the strongest."""


@dataclass(frozen=True)
class RobotProfile:
    name: str
    skill: Skill
    description: str = ""
    angle: float = 0.0
    """From -1, shallow and quick drifts, to 1, deep and slow ones."""
    aggression: float = 0.0
    """From -1 to 1: how closely it follows, and how readily it tries to pass."""
    form: float = 1.0
    """From 0, the weakest of its skill, to 1, the strongest."""

    @property
    def ability(self) -> Ability:
        """Its skill's, as its form and its character change it."""
        base = Ability(
            *(lerp(a, b, self.form) for a, b in zip(*ABILITIES[self.skill], strict=True))
        )
        return base._replace(
            angle=base.angle * (1 + 0.1 * self.angle),
            chase_distance=max(base.chase_distance - 0.7 * self.aggression, 0.0),
        )


EXPERT = RobotProfile("Apex", "expert", "Exact in everything.")
RIVALS = (
    RobotProfile("Tortoise", "novice", "Careful, and keeps its distance.", -0.5, -1.0, 0.0),
    RobotProfile("Doughnut", "novice", "All angle and no hurry.", 1.0, -0.3, 0.5),
    RobotProfile("Sparky", "novice", "Eager, with shallow slides.", -0.6, 1.0, 1.0),
    RobotProfile("Metronome", "amateur", "Tidy, and easy to chase.", 0.0, -0.8, 0.0),
    RobotProfile("Terrier", "amateur", "Shallow, quick and always at your door.", -0.8, 1.0, 0.5),
    RobotProfile("Smokestack", "amateur", "Throws big angles, and pays in speed.", 1.0, 0.0, 1.0),
    RobotProfile("Sidewinder", "expert", "The deepest angles of all.", 1.0, -1.0, 0.0),
    RobotProfile(
        "Shadow", "expert", "Gives up angle for speed, and dives for gaps.", -1.0, 1.0, 0.5
    ),
    EXPERT,
)
"""A ladder, from the weakest up."""


class Rival(NamedTuple):
    """A robot's entry in a battle or a race."""

    car: CarSetup
    profile: RobotProfile = EXPERT

    @property
    def name(self) -> str:
        return self.profile.name
