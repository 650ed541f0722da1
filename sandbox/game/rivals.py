"""What each rival's car looks like. Under the paint it is whichever setup the contest gives it."""

from sandbox.drivers.robot.profiles import Rival, RobotProfile
from sandbox.vehicle.setup import Appearance, CarSetup

LOOKS = {
    name: Appearance(style=style, color=color, accent=accent, livery=livery, kit=kit)
    for name, style, color, accent, livery, kit in (
        ("Tortoise", "wagon", "#3f9b5a", "#e9e2b0", "honeycomb", None),
        ("Doughnut", "hatchback", "#ff8fc4", "#fff6ea", "polka", "street"),
        ("Sparky", "roadster", "#2f6bff", "#ffe03d", "lightning", None),
        ("Metronome", "sedan", "#f0f0e8", "#22262f", "checkers", "street"),
        ("Smokestack", "pickup", "#d8343a", "#ffc533", "flames", "kaido"),
        ("Terrier", "hatchback", "#b5854a", "#fff6ea", "chevrons", "rally"),
        ("Sidewinder", "coupe", "#9b5de5", "#b6f04a", "tiger", "widebody"),
        ("Shadow", "supercar", "#6b7385", "#14171d", "shards", "attack"),
        ("Apex", "coupe", "#00b39b", "#fff6ea", "sunburst", "gt"),
    )
}


def rival_in(car: CarSetup, profile: RobotProfile) -> Rival:
    return Rival(car.model_copy(update={"appearance": LOOKS[profile.name]}), profile)
