"""The liveries and body kits that the career's medals earn. They change only how a car looks."""

from typing import Literal, NamedTuple

from sandbox.game.medals import Medal, rank
from sandbox.vehicle.setup import CarSetup, KitName, LiveryName

Slot = Literal["livery", "kit"]
SLOT_TITLES: dict[Slot, str] = {"livery": "Livery", "kit": "Body kit"}
_TITLES = {"gt": "GT", "attack": "Time attack", "polka": "Polka dots"}


class Prize(NamedTuple):
    slot: Slot
    name: LiveryName | KitName
    medal: Medal = "bronze"
    """The least that wins it."""

    @property
    def title(self) -> str:
        return _TITLES.get(self.name, self.name.capitalize())

    def is_won_by(self, medal: Medal | None) -> bool:
        return rank(medal) >= rank(self.medal)

    def on(self, car: CarSetup) -> CarSetup:
        return _with_look(car, {self.slot: self.name})


PRIZES = {
    "Power over": Prize("livery", "pinstripe"),
    "Transition": Prize("livery", "two-tone"),
    "A judged corner": Prize("kit", "street"),
    "Chase a tandem": Prize("livery", "roundel"),
    "Quayside slides": Prize("livery", "polka"),
    "First tandem": Prize("livery", "honeycomb"),
    "Club race": Prize("livery", "lightning"),
    "Meet the judges": Prize("livery", "checkers"),
    "Bring your own": Prize("kit", "widebody"),
    "Loose surface": Prize("kit", "rally"),
    "Mountain smoke": Prize("livery", "tiger"),
    "Door to door": Prize("livery", "chevrons"),
    "Lightweights": Prize("kit", "gt"),
    "Downhill": Prize("kit", "attack"),
    "Night tandem": Prize("livery", "flames"),
    "High banks": Prize("livery", "shards"),
    "Open class": Prize("kit", "kaido"),
    "Knockout": Prize("livery", "sunburst", "gold"),
}
"""By the name of the career's event."""


def dressed_like(car: CarSetup, own: CarSetup) -> CarSetup:
    """An event's car, in the livery and the kit of the player's."""
    return _with_look(car, {slot: getattr(own.appearance, slot) for slot in SLOT_TITLES})


def _with_look(car: CarSetup, changes: dict[str, object]) -> CarSetup:
    return car.model_copy(update={"appearance": car.appearance.model_copy(update=changes)})
