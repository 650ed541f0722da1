"""Quantities as people type them, such as `2700 lb`, `205 hp` or `8 kg/mm`.

Pint does the converting. It takes 0.15 s to start, so it is loaded only when two units differ.
"""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.core.typed_numbers import readings
from sandbox.formats.validation import shown
from sandbox.lab.fields import with_unit

if TYPE_CHECKING:
    from pint import UnitRegistry

_WORDS = {
    "ps": "metric_horsepower", "cv": "metric_horsepower", "ch": "metric_horsepower",
    "pk": "metric_horsepower", "bhp": "hp", "kw": "kW", "w": "W", "n": "N", "kn": "kN",
    "nm": "N*m", "ns": "N*s", "kgm": "kg*m", "kgfm": "kgf*m", "lbft": "lb*ft", "ftlb": "lb*ft",
    "ftlbs": "lb*ft", "kgs": "kg", "kilo": "kg", "kilos": "kg", "pa": "Pa", "kpa": "kPa",
    "mpa": "MPa", "kj": "kJ", "mj": "MJ", "°c": "degC", "c": "degC", "°f": "degF", "f": "degF",
    "°": "degree", '"': "inch", "”": "inch", "'": "foot", "%": "percent",
}  # fmt: skip
"""What people write in any letter case, where Pint would read it otherwise or not at all."""
_QUANTITY = re.compile(r"([+\-−]?[\d.,](?:[\d.,]|[\s'’](?=\d{3})|[eE][+-]?\d)*)\s*(.*)")
_TERM = re.compile(r"""(/)?\s*(°?[a-z]+|[°%"”'])\^?([23])?[\s.·⋅*-]*""")
_LONGEST = 40
_ROUNDING = 1e-3
"""A limit may be typed as it is shown, which is rounded."""


class Conversion(NamedTuple):
    factor: float = 1.0
    offset: float = 0.0

    def forward(self, number: float) -> float:
        return round(number * self.factor + self.offset, 9)

    def back(self, value: float) -> float:
        return (value - self.offset) / self.factor


class QuantityRange(NamedTuple):
    """The values that a quantity may have, in the unit in which it is stored."""

    unit: str
    low: float
    high: float
    example: str = ""
    is_difference: bool = False
    """Of temperature, which converts with no offset."""

    def conversion(self, unit: str) -> Conversion | None:
        """To the stored unit, if the other measures the same thing."""
        found = _conversion(unit, self.unit)
        return Conversion(found.factor) if found and self.is_difference else found

    def number(self, value: float, unit: str) -> float:
        """A stored value in another unit, which must fit."""
        return (self.conversion(unit) or Conversion()).back(value)

    def digits(self, value: float, unit: str, separator: str = "") -> str:
        number = self.number(value, unit)
        if unit == self.unit:
            return f"{number:z{separator}.6g}"
        return f"{number:z{separator}{'.0f' if abs(number) >= 1000 else '.4g'}}"

    def show(self, value: float, unit: str) -> str:
        return with_unit(self.digits(value, unit, ","), unit)

    def span(self, unit: str) -> str:
        return f"{self.digits(self.low, unit, ',')} to {self.show(self.high, unit)}"

    def read(self, text: str, assumed: str | None = None) -> float:
        """In the stored unit. A bare number is refused, unless a unit is `assumed` for it."""
        return self.values(text, assumed)[0]

    def values(self, text: str, assumed: str | None = None) -> list[float]:
        """All that the text may mean within the range, likeliest first: `1,190` has two."""
        digits, typed_unit = split(text)
        numbers, unit = readings(digits), typed_unit or assumed
        hint = f", such as {self.example}" if self.example else ""
        if not numbers:
            wanted = "with a unit" if assumed is None else f"from {self.span(assumed)}"
            raise SandboxError(f"{shown(text)} is not a number {wanted}{hint}.")
        if unit is None:
            raise SandboxError(f"{shown(text)} needs a unit{hint}.")
        if (conversion := self.conversion(unit)) is None:
            like = self.example or with_unit(digits, assumed or self.unit)
            raise SandboxError(f"The unit {shown(unit)} does not fit here. Type it like {like}.")
        slack = _ROUNDING * (unit != self.unit)
        low, high = self.low - slack * abs(self.low), self.high + slack * abs(self.high)
        # In much of Europe, 1.270 kg is 1270.
        for candidates in (numbers, readings(f"{digits},0")):
            if fitting := [v for v in map(conversion.forward, candidates) if low <= v <= high]:
                return [clamp(float(f"{v:.7g}"), self.low, self.high) for v in fitting]
        raise SandboxError(f"{shown(text)} is not a number from {self.span(unit)}.")


def split(text: str) -> tuple[str, str]:
    """The number and its unit, as they were typed. Either may be empty."""
    match = _QUANTITY.fullmatch(text.strip()) if len(text) <= _LONGEST else None
    return (match[1], match[2]) if match else ("", "")


@cache
def _conversion(unit: str, to: str) -> Conversion | None:
    if _plain(unit) == _plain(to) or _plain(unit) == to.replace("1/", "per "):
        return Conversion()
    if (unit, to) == ("%", ""):
        return Conversion(0.01)
    from pint import PintError

    try:
        return _pint_conversion(_expression(unit), _expression(to))
    except (PintError, ValueError, ArithmeticError):
        return None


def _pint_conversion(unit: str, to: str) -> Conversion | None:
    registry = _registry()
    source, target = registry.parse_units(unit), registry.parse_units(to)
    # Root units tell an angle from a share, which dimensions do not.
    wanted = registry.get_root_units(target)[1]
    # In kg/mm, lb/in and lb-ft, the mass stands for its weight.
    for each in (source, source * registry.standard_gravity):
        if registry.get_root_units(each)[1] == wanted:
            zero, one = (registry.Quantity(number, each).m_as(target) for number in (0.0, 1.0))
            return Conversion(one - zero, zero)
    return None


def _expression(spelling: str) -> str:
    """Pint is given only words that were picked out here, since it evaluates any arithmetic."""
    text = _plain(spelling).replace(" per ", "/")
    terms = list(_TERM.finditer(text))
    if not terms or "".join(term[0] for term in terms) != text:
        raise ValueError(spelling)
    return "1" + "".join(
        f"{term[1] or '*'}{_WORDS.get(term[2], term[2])}**{term[3] or 1}" for term in terms
    )


def _plain(unit: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", unit.replace("º", "°")).lower().split())


@cache
def _registry() -> "UnitRegistry[float]":
    from pint import UnitRegistry

    return UnitRegistry()
