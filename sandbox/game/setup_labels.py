"""Names for the setups in a table, so that two that drive differently never share one."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sandbox.formats.library import CARS
from sandbox.vehicle.fingerprint import setup_fingerprint
from sandbox.vehicle.setup import CarSetup


class DrivenSetup(NamedTuple):
    name: str
    fingerprint: str
    without_heat: str
    """The fingerprint that it has with tire heat off."""
    assist: str
    is_current: bool
    """Driven under this physics, when the bundled cars were as they are now."""

    @classmethod
    def of(cls, car: CarSetup, assist: str, is_current: bool = True) -> "DrivenSetup":
        fingerprints = map(setup_fingerprint, (car, car.without_heat()))
        return cls(car.name, next(fingerprints), next(fingerprints), assist, is_current)


def _changed(setup: DrivenSetup) -> str:
    return f"setup {setup.without_heat[:4].upper()}"


def _heat(setup: DrivenSetup) -> str:
    return "no tire heat" if setup.fingerprint == setup.without_heat else ""


def _assist(setup: DrivenSetup) -> str:
    return f"assist {setup.assist}"


def _exactly(setup: DrivenSetup) -> str:
    return f"{setup.fingerprint}, {setup.assist}"


def labels_for(setups: Iterable[DrivenSetup]) -> dict[DrivenSetup, str]:
    """Each is its name, with as much added as it takes. A bundled car's name is for it alone."""
    bundled = [entry.value for entry in CARS.entries() if entry.bundled and entry.value]
    originals = {_folded(car.name): DrivenSetup.of(car, "") for car in bundled}
    notes: dict[DrivenSetup, list[str]] = {setup: [] for setup in setups}
    untouched = set()
    for setup, own in notes.items():
        if (original := originals.get(_folded(setup.name))) and setup.is_current:
            if setup.without_heat == original.without_heat:
                untouched.add(setup)
            else:
                own.append(_changed(setup))
            if _heat(setup) and not _heat(original):
                own.append(_heat(setup))

    def label(setup: DrivenSetup) -> str:
        return f"{setup.name} ({', '.join(notes[setup])})" if notes[setup] else setup.name

    def tell_apart(detail: Callable[[DrivenSetup], str]) -> bool:
        namesakes = defaultdict(list)
        for setup in notes:
            namesakes[_folded(label(setup))].append(setup)
        mixed = [group for group in namesakes.values() if len(set(map(detail, group))) > 1]
        for setup in (setup for group in mixed for setup in group):
            if detail(setup) and not (detail is _changed and setup in untouched):
                notes[setup].append(detail(setup))
        return bool(mixed)

    for detail in (_changed, _heat, _assist):
        tell_apart(detail)
    while tell_apart(_exactly):  # someone may have typed another's label as a name
        pass
    return {setup: label(setup) for setup in notes}


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
