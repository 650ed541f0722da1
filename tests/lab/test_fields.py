import pytest

from sandbox.core.errors import SandboxError
from sandbox.formats.specs import load_car
from sandbox.lab.fields import (
    FieldRange,
    differences,
    fields_of,
    find_field,
    find_fields,
    with_values,
)
from tests.lab.setups import changed


@pytest.fixture
def car():
    return load_car("rookie")


def test_every_field_has_its_own_label_and_a_meaning(car):
    fields = fields_of(car)
    assert len({field.label for field in fields}) == len(fields)
    assert all(field.meaning and (field.choices or field.low < field.high) for field in fields)


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("body.mass", "body.mass"),
        (" Final-Drive ", "drivetrain.final_drive"),
        ("rear.max_grip", "tires.rear.max_grip"),
        ("gears[2]", "drivetrain.gears[2]"),
    ],
)
def test_a_field_is_found_by_as_little_as_names_it(car, name, path):
    assert find_field(car, name).path == path


def test_a_table_or_a_list_names_all_its_fields(car):
    assert [field.value(car) for field in find_fields(car, "gears")] == list(car.drivetrain.gears)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("max_grip", "could be tires.front.max_grip or tires.rear.max_grip"),
        ("final_driv", 'did you mean "final_drive"'),
        ("steering", "such as steering.lock_deg"),
        ("name", "no field"),
        ("", "no field"),
    ],
)
def test_a_name_that_is_not_one_field_is_explained(car, name, message):
    with pytest.raises(SandboxError, match=message):
        find_field(car, name)


def test_a_change_is_validated(car):
    with pytest.raises(SandboxError, match=r"body\.mass must be a number from 300"):
        changed(car, mass=1.0)


def test_differences_are_exactly_what_was_changed(car):
    other = changed(car, mass=1300.0, differential="open", yaw_inertia=None)
    assert [(row.field.label, row.texts) for row in differences([car, other])] == [
        ("Mass", ["1,250 kg", "1,300 kg"]),
        ("Yaw inertia", ["2,200 kg m²", "not set"]),
        ("Differential", ["limited-slip", "open"]),
    ]


def test_a_gear_that_one_setup_lacks_is_listed_among_the_gears(car):
    rows = differences([car, load_car("gripper")])
    labels = [row.field.label for row in rows]
    assert labels.index("Gear 6") == labels.index("Gear 5") + 1
    assert rows[labels.index("Gear 6")].values[0] is None


@pytest.mark.parametrize("shares", [(0.0, 1.0), (1.0, 0.0), (0.37, 0.61)])
def test_any_values_within_the_ranges_make_a_valid_setup(car, shares):
    for period in 1, 2:  # so that neighbors in the gears, and in the torque curve, move apart
        ranges = [FieldRange(field, car) for field in fields_of(car) if not field.choices]
        values = {r.field.path: r.value_at(shares[i // period % 2]) for i, r in enumerate(ranges)}
        result = with_values(car, values)
        assert {r.field.path: r.field.value(result) for r in ranges} == values
