import pytest

from sandbox.core.errors import SandboxError
from sandbox.formats.specs import load_car
from sandbox.lab.fields import fields_of
from sandbox.lab.sweep import sweep
from tests.lab.setups import changed, hairpin, measure


def swept(metric, field, *ends, car="rookie"):
    return sweep(load_car(car), hairpin(), metric, field, *ends, cores=1)


def test_the_shortest_stop_is_where_the_bias_matches_the_load():
    result = swept("braking_100_0", "front_bias", 0.3, 1.0, car="textbook")
    car = result.car
    ideal = (
        car.body.front_weight + car.tires.front.max_grip * car.body.cg_height / car.body.wheelbase
    )
    _, best = min(zip((r.value for r in result.readings), result.values, strict=True))
    assert best == min(result.values, key=lambda bias: abs(bias - ideal))
    assert result.readings[0].value == measure(changed(car, front_bias=0.3), "braking_100_0")


def test_a_choice_is_swept_through_every_option():
    result = swept("accel_0_100", "layout")
    times = dict(zip(result.values, (r.value for r in result.readings), strict=True))
    assert times["awd"] < times["rwd"] < times["fwd"]


def test_any_field_can_be_swept_around_its_own_value(monkeypatch):
    monkeypatch.setattr("sandbox.lab.trials.straight_line.stopping_distance", lambda *_: 1.0)
    car = load_car("rookie")
    for field in fields_of(car):
        values = swept("braking_100_0", field.path).values
        assert field.value(car) in values
        assert len(set(values)) == len(values) > 1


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
