"""A car setup, as its TOML file holds it."""

from itertools import pairwise
from math import radians, tan
from typing import Annotated, ClassVar, Literal

from pydantic import Field, field_validator

from sandbox.core.maths import GRAVITY
from sandbox.core.schema import Spec, quantity

TireModelName = Literal["magic", "linear"]
BodyStyle = Literal["coupe", "hatchback", "sedan", "roadster", "wagon", "supercar", "pickup"]
LiveryName = Literal[
    "pinstripe", "two-tone", "roundel", "polka", "honeycomb", "lightning", "checkers", "tiger",
    "chevrons", "flames", "shards", "sunburst",
]  # fmt: skip
KitName = Literal["street", "widebody", "rally", "gt", "kaido", "attack"]

AIR_DENSITY = 1.2
"""In kg/m³, at sea level and 20 °C."""

DEFAULT_ROLL_BALANCE = 0.55
DEFAULT_CASTER_DEG = 5.0


class Body(Spec):
    mass: float = quantity(
        1200.0, 300, 4000, "kg", "More mass is slower to speed up, stop and turn."
    )
    yaw_inertia: float | None = quantity(
        None, 100, 20000, "kg m²",
        "More makes the car rotate lazily. Left out, it follows from mass and wheelbase.",
    )  # fmt: skip
    wheelbase: float = quantity(
        2.5, 1.5, 4, "m", "A longer car slides more slowly and is easier to catch."
    )
    front_weight: float = quantity(
        0.53, 0.3, 0.7, "", "The front axle's share of the weight. More means more understeer."
    )
    cg_height: float = quantity(
        0.48, 0, 1, "m", "A higher center of mass moves more load between the wheels."
    )
    track_width: float = quantity(
        1.5, 1, 2.2, "m", "A wider track moves less load to the outside wheels."
    )
    length: float = quantity(4.3, 2, 6.5, "m", "The length of the body that hits walls.")
    width: float = quantity(1.75, 1, 2.6, "m", "The width of the body that hits walls.")
    drag_area: float = quantity(
        0.65, 0, 3, "m²", "Drag coefficient times frontal area. More lowers the top speed."
    )
    roll_balance: float = quantity(
        DEFAULT_ROLL_BALANCE, 0, 1, "",
        "The front's share of the load that a corner moves outward. More means more understeer. "
        "With a suspension, this only trims what the springs give: 55 % adds nothing, 60 % adds "
        "5 %.",
    )  # fmt: skip
    front_downforce: float = quantity(
        0.0, 0, 3, "m²", "Lift coefficient times area. More gives the front more grip at speed."
    )
    rear_downforce: float = quantity(
        0.0, 0, 3, "m²", "Lift coefficient times area. More gives the rear more grip at speed."
    )

    @property
    def to_front_axle(self) -> float:
        return self.wheelbase * (1 - self.front_weight)

    @property
    def to_rear_axle(self) -> float:
        return self.wheelbase * self.front_weight

    @property
    def wheel_places(self) -> tuple[tuple[float, float], ...]:
        """Ahead of and to the left of the center of mass, in the order of WHEEL_NAMES."""
        front, rear, side = self.to_front_axle, -self.to_rear_axle, self.track_width / 2
        return (front, side), (front, -side), (rear, side), (rear, -side)

    @property
    def outline(self) -> tuple[tuple[float, float], ...]:
        """The body's corners, in the same axes and order. It overhangs both axles alike."""
        middle, side = (self.to_front_axle - self.to_rear_axle) / 2, self.width / 2
        nose, tail = middle + self.length / 2, middle - self.length / 2
        return (nose, side), (nose, -side), (tail, side), (tail, -side)

    @property
    def inertia(self) -> float:
        """Yaw inertia. Most cars are close to one with its mass gathered on the two axles."""
        return self.yaw_inertia or self.mass * self.to_front_axle * self.to_rear_axle


class Tire(Spec):
    model: TireModelName = Field(
        "magic", description="The force curve: magic peaks and then fades, linear is clamped."
    )
    cornering_stiffness: float = quantity(
        15.0, 3, 40, "1/rad", "Side force per unit load per radian. More responds more sharply."
    )
    max_grip: float = quantity(1.0, 0.2, 2.5, "", "Peak side force per unit load, on dry asphalt.")
    longitudinal_grip: float = quantity(
        1.0, 0.5, 2, "",
        "Peak driving and braking force over peak side force. More stops shorter and spins less.",
    )  # fmt: skip
    relaxation_length: float = quantity(
        0.0, 0, 2, "m", "How far the tire rolls while side force builds to 63 %. More feels softer."
    )
    shape: float = quantity(
        1.35, 1, 1.9, "", "The Magic Formula's C. More loses more grip past the peak."
    )
    load_sensitivity: float = quantity(
        0.1,
        0,
        0.4,
        "",
        "More makes a magic tire gain less grip from added load. 0 is proportional.",
    )
    nominal_load: float | None = quantity(
        None, 500, 12000, "N",
        "The load at which the tire has its stated grip and stiffness. More acts as a bigger "
        "tire. Left out, it is a quarter of the car's weight.",
    )  # fmt: skip


class TireHeat(Spec):
    start_temperature: float = quantity(
        50.0, 0, 120, "°C", "Of the tread when the car sets off. The air is at 20 °C."
    )
    best_temperature: float = quantity(
        75.0, 30, 150, "°C", "Where grip peaks. More suits long slides, and grips less when cold."
    )
    window: float = quantity(
        60.0, 10, 150, "°C", "This far from its best temperature, a tire has lost 5 % of its grip."
    )
    front_pressure: float = quantity(
        2.1, 1, 4, "bar", "When cold. More responds more sharply. Grip peaks at 2.3 bar, warm."
    )
    rear_pressure: float = quantity(
        2.1, 1, 4, "bar", "When cold. More responds more sharply. Grip peaks at 2.3 bar, warm."
    )
    life: float = quantity(
        30.0, 1, 200, "MJ", "The work of sliding that wears one tire out. More lasts longer."
    )


class Tires(Spec):
    radius: float = quantity(0.31, 0.15, 0.6, "m", "A larger wheel lengthens every gear.")
    inertia: float = quantity(
        1.3, 0.2, 6, "kg m²", "Of one wheel. More is slower to spin up and to lock."
    )
    rolling_resistance: float = quantity(0.012, 0, 0.1, "", "Drag per unit load of a rolling tire.")
    pneumatic_trail: float = quantity(
        0.03, 0, 0.1, "m",
        "How far behind a front tire's center its side force acts. More gives heavier steering, "
        "which lightens more at the limit.",
    )  # fmt: skip
    front: Tire = Field(default_factory=Tire, description="The front pair.")
    rear: Tire = Field(default_factory=Tire, description="The rear pair.")
    heat: TireHeat | None = Field(
        None, description="Temperature, pressure and wear. Left out, the tires never change."
    )


class TorquePoint(Spec):
    rpm: float = quantity(..., 0, 20000, "rpm", "The engine speed of this point.")
    torque: float = quantity(..., 0, 2500, "N m", "Torque at full throttle.")


class Turbo(Spec):
    share: float = quantity(
        0.35, 0, 0.7, "", "The share of the torque curve that needs boost. More is softer at first."
    )
    lag: float = quantity(
        0.4, 0.05, 3, "s", "How long boost takes to build at half the redline. Revs shorten it."
    )


class Engine(Spec):
    redline_rpm: float = quantity(7000.0, 2500, 20000, "rpm", "Where the rev limiter cuts in.")
    idle_rpm: float = quantity(900.0, 400, 2000, "rpm", "The slowest that the engine turns.")
    inertia: float = quantity(
        0.15, 0.03, 1, "kg m²", "Of engine and flywheel. More revs slower and kicks harder."
    )
    braking: float = quantity(
        0.15, 0, 0.5, "", "Drag at the redline off the throttle, as a share of peak torque."
    )
    driveline_loss: float = quantity(
        0.0, 0, 0.4, "", "The share of the torque that is lost on its way to the wheels."
    )
    torque_curve: tuple[TorquePoint, ...] = Field(
        default_factory=lambda: (
            TorquePoint(rpm=1000, torque=150),
            TorquePoint(rpm=4500, torque=260),
            TorquePoint(rpm=7000, torque=220),
        ),
        min_length=1,
        max_length=64,
        description="Full-throttle torque by rising rpm: straight between points, flat outside.",
    )
    turbo: Turbo | None = Field(
        None, description="Delays part of the torque. The torque curve is at full boost."
    )

    @field_validator("torque_curve")
    @classmethod
    def _rpm_rises(cls, curve: tuple[TorquePoint, ...]) -> tuple[TorquePoint, ...]:
        if any(before.rpm >= after.rpm for before, after in pairwise(curve)):
            raise ValueError("each point needs a higher rpm than the one before")
        return curve


GearRatio = Annotated[float, Field(ge=0.3, le=8, strict=True)]


class Drivetrain(Spec):
    layout: Literal["rwd", "fwd", "awd"] = Field("rwd", description="Which wheels are driven.")
    gears: tuple[GearRatio, ...] = Field(
        (3.3, 1.9, 1.3, 1.0, 0.8),
        min_length=1,
        max_length=10,
        description="Forward ratios, first gear first. Reverse has the ratio of first.",
    )
    final_drive: float = quantity(
        4.1, 1, 10, "", "Multiplies every gear. More pulls harder and runs out sooner."
    )
    differential: Literal["open", "limited-slip", "welded"] = Field(
        "limited-slip",
        description="Open spins the inside wheel alone; welded slides both and resists turning.",
    )
    locking: float = quantity(
        0.5, 0, 1, "",
        "The share of drive torque that a limited-slip differential can pass to the slower wheel.",
    )  # fmt: skip
    preload: float = quantity(
        60.0, 0, 1000, "N m",
        "The torque that a limited-slip differential can pass between the wheels off the throttle.",
    )  # fmt: skip
    front_share: float = quantity(
        0.4, 0.1, 0.9, "", "The front axle's share of the torque, with all-wheel drive."
    )
    shift_time: float = quantity(0.15, 0, 1, "s", "How long a gear change interrupts the drive.")

    @field_validator("gears")
    @classmethod
    def _ratios_fall(cls, gears: tuple[float, ...]) -> tuple[float, ...]:
        if any(lower <= higher for lower, higher in pairwise(gears)):
            raise ValueError("each gear needs a smaller ratio than the one before")
        return gears

    @property
    def front_drive(self) -> float:
        """The front axle's share of the drive torque, whatever the layout."""
        return {"rwd": 0.0, "fwd": 1.0, "awd": self.front_share}[self.layout]


class Brakes(Spec):
    torque: float = quantity(
        5000.0, 0, 30000, "N m", "All four wheels together, at full pedal. Too much locks them."
    )
    front_bias: float = quantity(
        0.66, 0, 1, "", "The front's share of the braking. Less lets the tail out under brakes."
    )
    handbrake_torque: float = quantity(
        3000.0, 0, 20000, "N m", "Both rear wheels together. Enough locks them to start a slide."
    )


class Steering(Spec):
    lock_deg: float = quantity(
        55.0, 10, 75, "°", "The largest steering angle. More can catch a deeper slide."
    )
    rate_deg_s: float = quantity(
        400.0, 20, 3000, "°/s", "How fast the front wheels can turn. Faster catches a slide sooner."
    )
    ackermann: float = quantity(
        0.3, 0, 1, "", "How much further the inside wheel turns: 0 is parallel, 1 is geometric."
    )


class Axle(Spec):
    """One axle's suspension. Rates are those of one side, measured at the wheel."""

    spring_rate: float = quantity(
        35000.0, 10000, 200000, "N/m",
        "At the wheel, not at the spring. Stiffer leans less, and costs this axle grip in a turn.",
    )  # fmt: skip
    anti_roll_bar: float = quantity(
        15000.0, 0, 150000, "N/m", "Adds to the springs in roll only. More costs this axle grip."
    )
    damping: float = quantity(
        3000.0, 500, 15000, "N s/m", "More settles the body, and moves load to this axle sooner."
    )
    camber_deg: float = quantity(
        -1.0, -10, 3, "°", "Negative leans the tops inward: more grip in turns, less for braking."
    )
    camber_gain: float = quantity(
        0.5, 0, 1, "",
        "The share of body roll that the linkage cancels at the wheels. More keeps them upright.",
    )  # fmt: skip
    toe_deg: float = quantity(
        0.0, -2, 2, "°", "Of each wheel. Positive is toe-in, which steadies the car at the rear."
    )


class Suspension(Spec):
    caster_deg: float = quantity(
        DEFAULT_CASTER_DEG, 0, 12, "°",
        "More makes the steering heavier and pull harder into counter-steer, and leans the "
        "front wheels further the way that they are steered.",
    )  # fmt: skip
    front: Axle = Field(default_factory=Axle, description="The front axle.")
    rear: Axle = Field(default_factory=Axle, description="The rear axle.")


HexColor = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]


class Appearance(Spec):
    """How the car is drawn. It changes nothing in how the car drives."""

    style: BodyStyle = Field("coupe", description="The outline of the body.")
    color: HexColor | None = Field(None, description="The paint, as #rrggbb. Left out, amber.")
    accent: HexColor | None = Field(None, description="Stripes and trim, as #rrggbb.")
    livery: LiveryName | None = Field(
        None, description="A pattern in the accent's color, in place of the body's own stripes."
    )
    kit: KitName | None = Field(
        None, description="A body kit, in place of the body's own wing. It adds no downforce."
    )


FieldPath = Annotated[str, Field(pattern=r"^[a-z0-9_.\[\]]{1,60}$")]


class CarSetup(Spec):
    """Everything that makes one car drive differently from another."""

    FORMAT = 3
    COSMETIC: ClassVar[frozenset[str]] = frozenset(
        {"name", "description", "estimated", "appearance"}
    )
    """The keys that change nothing in how the car drives."""

    name: str = Field(min_length=1, max_length=80, description="Shown in menus and reports.")
    description: str = Field("", max_length=500, description="A line on how the car drives.")
    estimated: tuple[FieldPath, ...] = Field(
        (), max_length=300, description="The fields and tables whose values are only estimates."
    )
    body: Body = Field(default_factory=Body)
    tires: Tires = Field(default_factory=Tires)
    engine: Engine = Field(default_factory=Engine)
    drivetrain: Drivetrain = Field(default_factory=Drivetrain)
    brakes: Brakes = Field(default_factory=Brakes)
    steering: Steering = Field(default_factory=Steering)
    suspension: Suspension | None = Field(
        None, description="Springs, bars, dampers and alignment. Left out, the body stays level."
    )
    appearance: Appearance = Field(default_factory=Appearance)

    @property
    def caster_trail(self) -> float:
        """How far behind the steering axis a front tire meets the road."""
        caster = self.suspension.caster_deg if self.suspension else DEFAULT_CASTER_DEG
        return self.tires.radius * tan(radians(caster))

    def nominal_load(self, tire: Tire) -> float:
        return tire.nominal_load or self.body.mass * GRAVITY / 4

    def with_nominal_loads(self) -> "CarSetup":
        """The same car with its nominal loads stated, so that a change of mass keeps its tires."""
        stated = {
            axle: tire.model_copy(update={"nominal_load": self.nominal_load(tire)})
            for axle, tire in (("front", self.tires.front), ("rear", self.tires.rear))
        }
        return self.model_copy(update={"tires": self.tires.model_copy(update=stated)})

    def without_heat(self) -> "CarSetup":
        """The same car on tires that neither heat up nor wear."""
        return self.model_copy(update={"tires": self.tires.model_copy(update={"heat": None})})
