"""What an owner knows about a car, read from the text of a form or a command line."""

import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.schema import UNTITLED
from sandbox.core.text import plain_line
from sandbox.core.typed_numbers import readings
from sandbox.formats.validation import shown
from sandbox.lab.own_car.tire_sizes import TireSize
from sandbox.lab.units import QuantityRange, split

POWER = QuantityRange("kW", 10, 1200, "205 hp, 208 PS or 153 kW")
_MASS = QuantityRange("kg", 300, 4000, "2700 lb or 1225 kg")
_TORQUE = QuantityRange("N m", 20, 2500, "156 lb-ft or 212 Nm")
_WHEELBASE = QuantityRange("m", 1.5, 4, "101.2 in or 2570 mm")
_SPRING = QuantityRange("N/m", 10e3, 600e3, "8 kg/mm or 450 lb/in")
_REVS = QuantityRange("rpm", 1000, 20000)
_REDLINE = QuantityRange("rpm", 2500, 20000)
_FRONT_WEIGHT = QuantityRange("%", 30, 70, "53 or 53:47")
_GEAR, _FINAL_DRIVE, _MOTION_RATIO = (
    QuantityRange("", 0.3, 8),
    QuantityRange("", 1, 10),
    QuantityRange("", 0.3, 1.2),
)
_MOST_GEARS = 10
_QUICK = 0.11
"""In kW/kg."""


class Peak(NamedTuple):
    value: float
    rpm: float | None = None


@dataclass(frozen=True)
class Figures:
    name: str
    mass: float
    power: Peak
    """In kW, at the crank."""
    tires: TireSize
    torque: Peak | None = None
    rear_tires: TireSize | None = None
    compound: str | None = None
    front_weight: float | None = None
    wheelbase: float | None = None
    gears: tuple[float, ...] | None = None
    final_drive: float | None = None
    redline: float | None = None
    layout: str | None = None
    turbo: bool = False
    springs: float | None = None
    rear_springs: float | None = None
    """Both are the spring's own rate, not the rate at the wheel."""
    motion_ratio: float | None = None

    @property
    def likely_compound(self) -> str:
        """Summer tires come in low profiles, and on quick cars."""
        is_quick = self.power.value / self.mass > _QUICK
        is_low = self.tires.aspect <= (55 if is_quick else 50)
        return self.compound or ("summer" if is_low else "all-season")


def read_figures(
    texts: Mapping[str, str | None],
    label: Callable[[str], str],
    needed: Container[str] = ("name", "mass", "power", "tires"),
) -> dict[str, Any]:
    """By the names in `Figures`, leaving out the blank ones. `label` names one in a message."""
    figures = {}
    for key, text in texts.items():
        try:
            if text and text.strip():
                figures[key] = _READERS.get(key, str)(text.strip())
            elif key in needed:
                raise SandboxError("This one is needed.")
        except SandboxError as error:
            raise SandboxError(f"{label(key)}: {error}") from None
    return figures


def _peak(scale: QuantityRange, text: str) -> Peak:
    """As a brochure has it: `205 hp @ 7000 rpm`."""
    value, *revs = re.split(r"@|\bat\b", text, maxsplit=1, flags=re.IGNORECASE)
    if split(value)[1].lower() in ("whp", "rwhp", "wtq"):
        raise SandboxError("Give the figure at the crank: about 1.18 times that at the wheels.")
    return Peak(scale.read(value), _REVS.read(revs[0], "rpm") if revs else None)


def _front_weight(text: str) -> float:
    """As 53, 53 %, 0.53 or 53:47."""
    front, *rear = re.split("[:/]", text, maxsplit=1)
    if any(0.3 <= number <= 0.7 for number in readings(front)) and not rear:
        return readings(front)[0]
    percent = _FRONT_WEIGHT.read(front, "%")
    if rear and abs(percent + _FRONT_WEIGHT.read(rear[0], "%") - 100) > 1:
        raise SandboxError(f"{shown(text)} does not add up to 100.")
    return percent / 100


def _ratio(scale: QuantityRange, text: str) -> float:
    """As 4.1 or 4.1:1."""
    return scale.read(re.sub(r"\s*:\s*1$", "", text), "")


def _gears(text: str) -> tuple[float, ...]:
    """Commas separate them, unless they can only be decimal commas: `3,3; 1,9` or `3,3 1,9`."""
    has_decimal_commas = "." not in text and re.search(r"\d,\d+,?[;/\s]+\d", text)
    items = re.split(r",?[;/\s]+" if has_decimal_commas else r"[,;/\s]+", text.strip(",; "))
    if len(items) > _MOST_GEARS:
        raise SandboxError(f"A gearbox has up to {_MOST_GEARS} gears. Type them like 3.3,1.9,1.3.")
    gears = tuple(_ratio(_GEAR, item) for item in items)
    if any(lower <= higher for lower, higher in pairwise(gears)):
        raise SandboxError("Each gear needs a smaller ratio than the one before, like 3.3,1.9,1.3.")
    return gears


def _name(text: str) -> str:
    if len(text) > 80:
        raise SandboxError("A name has up to 80 letters.")
    return plain_line(text).strip() or UNTITLED


_READERS: dict[str, Callable[[str], object]] = {
    "name": _name,
    "turbo": bool,
    "mass": _MASS.read,
    "power": lambda text: _peak(POWER, text),
    "torque": lambda text: _peak(_TORQUE, text),
    "tires": TireSize.read,
    "rear_tires": TireSize.read,
    "front_weight": _front_weight,
    "wheelbase": _WHEELBASE.read,
    "gears": _gears,
    "final_drive": lambda text: _ratio(_FINAL_DRIVE, text),
    "redline": lambda text: _REDLINE.read(text, "rpm"),
    "springs": _SPRING.read,
    "rear_springs": _SPRING.read,
    "motion_ratio": lambda text: _ratio(_MOTION_RATIO, text),
}
