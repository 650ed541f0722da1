import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.errors import SandboxError
from sandbox.formats.specs import load_car
from sandbox.lab.fields import fields_of, find_field
from sandbox.lab.garage.field_units import SYSTEMS, FieldUnits
from sandbox.lab.units import QuantityRange

MASS = QuantityRange("kg", 300, 4000, "2700 lb")

SPELLINGS = {
    ("kg", 1224.7): ["2700 lb", "2,700lbs", "2 700 LB", "2700 pounds", "1224,7 Kg", "1.2247 t"],
    ("kg", 1270): ["1,270 kg", "1.270 kg", "1'270 kg", " 1270\u00a0kg "],
    ("kW", 152.87): ["205 hp", "205BHP", "207.85 PS", "207,85 cv", "152.87 KW", "152870 W"],
    ("N m", 211.5): ["156 lb-ft", "156 ft·lbf", "156 ft.lbs.", "211.5 NM", "211.5 N·m", "21.57kgm"],
    ("N/m", 78453): ["8 kg/mm", "8 kgf / mm", "448 lb/in", "448 lbs per inch", "78.453 N/mm"],
    ("m", 2.474): ["2.474 m", "2,474 m", "2,474 mm", "247.4cm", '97.4"', "97.4 inches"],
    ("bar", 2.2063): ["32 psi", "32 PSI", "220.63 kPa"],
    ("°C", 80): ["176 °F", "176F", "80 c"],
    ("°", -2): ["-2°", "−2 deg", "-0.034907 rad"],
    ("1/rad", 17): ["17 1/rad", "17 per rad"],
}  # fmt: skip


@pytest.mark.parametrize(("stored", "texts"), SPELLINGS.items())
def test_a_quantity_is_read_as_people_write_it(stored, texts):
    unit, value = stored
    scale = QuantityRange(unit, value - abs(value) / 2, value + abs(value) / 2)
    assert [scale.read(text) for text in texts] == pytest.approx([value] * len(texts), rel=2e-4)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2700", "needs a unit, such as 2700 lb"),
        ("2700 hp", '"hp" does not fit'),
        ("2700 bananas", "does not fit"),
        ("2 9**9**9", "does not fit"),
        ("heavy", "not a number with a unit"),
        ("1e999 kg", "from 300 to 4,000 kg"),
        ("-2700 lb", "from 661.4 to 8,818 lb"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(text, reason):
    with pytest.raises(SandboxError, match=reason):
        MASS.read(text)


@given(st.lists(st.sampled_from([*"12.,/ -*^°%\"'ecft", "kg", "lb", "nan", "in", "db", "pi"])))
def test_any_text_is_read_within_the_range_or_refused(pieces):
    for scale in MASS, QuantityRange("°C", 0, 120), QuantityRange("", 0, 1):
        try:
            assert scale.low <= scale.read("1" + "".join(pieces)) <= scale.high
        except SandboxError as error:
            assert str(error)  # noqa: PT017


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_field_takes_back_what_it_shows(system):
    car, units = load_car("pro"), FieldUnits(system)
    for field in fields_of(car):
        for value in () if field.choices else (field.low, field.number(car), field.high):
            typed = units.read(field, units.show(field, value), value)
            assert typed == pytest.approx(value, rel=1e-3, abs=1e-6), field.path


def test_a_difference_of_temperature_has_no_offset():
    car, units = load_car("pro"), FieldUnits("us")
    assert units.show(find_field(car, "window"), 80.0) == "144°F"
    assert units.show(find_field(car, "best_temperature"), 80.0) == "176°F"


def test_pint_is_not_loaded_until_a_unit_differs():
    code = (
        "import sys, sandbox.cli.main; from sandbox.lab.units import QuantityRange;"
        "QuantityRange('kg', 0, 9).read('5 kg'); sys.exit('pint' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
