"""The units in which the garage shows and takes a setup's fields. The setup itself stays in SI."""

from sandbox.core.errors import SandboxError
from sandbox.core.typed_numbers import readings
from sandbox.formats.validation import shown
from sandbox.lab.fields import SetupField, Value
from sandbox.lab.units import QuantityRange, split

SYSTEMS = {
    "metric": {"N/m": "kg/mm"},
    "us": {
        "kg": "lb", "kg m²": "lb ft²", "m": "in", "m²": "ft²", "N": "lbf", "°C": "°F",
        "bar": "psi", "N m": "lb-ft", "N/m": "lb/in", "N s/m": "lb s/in", "kW": "hp",
    },
}  # fmt: skip
"""What each shows in place of a stored unit."""
_LONGEST_UNIT = 7
_DIFFERENCES = ("tires.heat.window",)


class FieldUnits:
    """Those of a system, except that a unit typed in one field is kept for all of its kind."""

    def __init__(self, system: str) -> None:
        self.system = system
        self._units = dict(SYSTEMS[system])

    def unit(self, stored: str) -> str:
        return self._units.get(stored, stored)

    def factor(self, stored: str) -> float:
        """What is shown over what is stored, for a unit that starts from zero."""
        return QuantityRange(stored, 0, 0).number(1.0, self.unit(stored))

    def number(self, field: SetupField, value: float) -> float:
        return _scale(field).number(value * field.scale, self.unit(field.unit))

    def digits(self, field: SetupField, value: float, separator: str = "") -> str:
        return _scale(field).digits(value * field.scale, self.unit(field.unit), separator)

    def show(self, field: SetupField, value: Value) -> str:
        if not isinstance(value, float):
            return field.show(value)
        return _scale(field).show(value * field.scale, self.unit(field.unit))

    def span(self, field: SetupField) -> str:
        return _scale(field).span(self.unit(field.unit))

    def read(self, field: SetupField, text: str, now: float) -> float:
        """A percentage may also be typed as the file holds it: 0.58 for 58 %."""
        if field.unit == "%":
            shares = (n for n in readings(text) if n < 1 and field.low <= n <= field.high)
            if (share := next(shares, None)) is not None:
                return share
        return round(self.read_on(_scale(field), text, now * field.scale) / field.scale, 12)

    def read_on(self, scale: QuantityRange, text: str, now: float) -> float:
        """A bare number is in the unit that is shown."""
        unit = split(text)[1] or self.unit(scale.unit)
        usual, *_, other = scale.values(text, unit) * 2
        # The game prints 1,190 for 1190, but in place of 1.2 it may well be a decimal comma.
        if now and usual != other and now**2 < usual * other:
            either = " or ".join(scale.digits(value, unit) for value in (usual, other))
            raise SandboxError(f"{shown(text)} could be {either}. Type one of those.")
        self.follow(scale.unit, text)
        return usual

    def follow(self, stored: str, text: str) -> None:
        """From now on, show a stored unit as the one in this text, if it has one that fits."""
        unit = split(text)[1]
        is_usable = 0 < len(unit) <= _LONGEST_UNIT and QuantityRange(stored, 0, 0).conversion(unit)
        if is_usable and stored in SYSTEMS["us"]:
            known = stored, *(system.get(stored, "") for system in SYSTEMS.values())
            self._units[stored] = next((u for u in known if u.lower() == unit.lower()), unit)


def _scale(field: SetupField) -> QuantityRange:
    low, high = field.low * field.scale, field.high * field.scale
    return QuantityRange(field.unit, low, high, is_difference=field.path in _DIFFERENCES)
