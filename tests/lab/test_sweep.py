import pytest

from sandbox.core.errors import SandboxError
from sandbox.formats.specs import load_car
from sandbox.lab.fields import fields_of, find_field
from sandbox.lab.sweep import numbers_to_sweep, sweep
from tests.lab.setups import changed, hairpin, measure


def swept(metric, field, *ends, car="rookie"):
    return sweep(load_car(car), hairpin(), metric.split(), field, *ends, cores=1)


def test_the_shortest_stop_is_where_the_bias_matches_the_load():
    result = swept("braking_100_0", "front_bias", 0.3, 1.0, car="textbook")
    car = result.car
    ideal = (
        car.body.front_weight + car.tires.front.max_grip * car.body.cg_height / car.body.wheelbase
    )
    distances = result.results(*result.metrics)
    _, best = min(zip(distances, result.values, strict=True))
    assert best == min(result.values, key=lambda bias: abs(bias - ideal))
    assert distances[0] == measure(changed(car, front_bias=0.3), "braking_100_0")


def test_a_choice_is_swept_through_every_option():
    result = swept("accel_0_100", "layout")
    times = dict(zip(result.values, result.results(*result.metrics), strict=True))
    assert times["awd"] < times["rwd"] < times["fwd"]


def test_several_metrics_are_measured_against_the_setup_as_it_is():
    result = swept("pickup_time turning_circle", "engine.inertia", 0.05, 0.85)
    points = result.summary()["points"]
    assert points[-1]["result"] == points[-1]["results"]["pickup_time"] > points[0]["result"]
    assert points[-1]["ties"] == ["turning_circle"]
    assert [result.is_flat(metric) for metric in result.metrics] == [False, True]


def test_ballast_costs_grip_on_a_released_setup():
    car = changed("textbook", **{f"{axle}.model": "magic" for axle in ("front", "rear")})
    assert car.tires.rear.nominal_load is None
    heavy = changed(car, mass=2 * car.body.mass)
    assert measure(heavy, "skidpad_g") < 0.95 * measure(car, "skidpad_g")


@pytest.mark.parametrize("name", ["pro", "textbook"])
def test_any_number_is_swept_through_valid_values_around_its_own(name):
    car = load_car(name)
    for field in fields_of(car):
        if not field.choices:
            values = numbers_to_sweep(car, field)
            assert field.value_in_effect(car) in values
            assert values == sorted(set(values))
            assert 5 <= len(values) <= 12
            for end in values[0], values[-1]:
                assert field.value(changed(car, **{field.path: end})) == end


@pytest.mark.parametrize(
    ("name", "ends", "first", "last"),
    [("mass", (), 800, 1700), ("front_weight", (45.0, 0.6), 0.45, 0.6)],
)
def test_the_range_is_round_and_a_share_may_be_a_percentage(name, ends, first, last):
    car = load_car("rookie")
    values = numbers_to_sweep(car, find_field(car, name), *ends)
    assert (values[0], values[-1]) == (first, last)


def test_a_field_of_a_table_that_the_setup_lacks_says_so():
    with pytest.raises(SandboxError, match=r"has no \[engine.turbo\]"):
        swept("pickup_time", "lag")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("skidpad", "mass"), 'did you mean "skidpad_g"'),
        (("skidpad_g", "mass", 100.0, 900.0), "from 300 to 4,000 kg"),
        (("skidpad_g", "mass", 900.0, float("nan")), "from 300 to 4,000 kg"),
        (("skidpad_g", "mass", 900.0, 900.0), "two different ends"),
        (("skidpad_g", "layout", 1.0, 2.0), "is a choice"),
    ],
)
def test_a_sweep_that_makes_no_sense_is_refused(arguments, message):
    with pytest.raises(SandboxError, match=message):
        swept(*arguments)
