"""Setups made from an owner's figures."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import Session
from sandbox.core.errors import SandboxError
from sandbox.formats.specs import load_car
from sandbox.lab.fields import estimates_in, with_values
from sandbox.lab.garage.curves import curves_of
from sandbox.lab.garage.parameters import peak_power
from sandbox.lab.own_car.estimate import estimate_car
from sandbox.lab.own_car.figures import Figures, Peak, read_figures
from sandbox.lab.own_car.tire_sizes import COMPOUNDS, TireSize
from sandbox.lab.trials.straight_line import flat_out, time_to_reach
from sandbox.vehicle.fingerprint import setup_fingerprint
from tests.cli.running import run
from tests.drivers.newcomer import tap_round, winding_road
from tests.lab.setups import measure

COUPE = {"name": "Coupe", "mass": "2700 lb", "power": "205 hp", "tires": "215/45R17"}
MX5 = {
    "mass": "1058 kg", "power": "155 hp", "tires": "205/45R17", "torque": "201 Nm",
    "front_weight": "50:50", "wheelbase": "2.31 m", "redline": "6900",
    "gears": "5.087,2.991,2.035,1.594,1.286,1", "final_drive": "2.866",
}  # fmt: skip
S13 = {
    "mass": "1270 kg", "power": "104 kW", "tires": "195/60R15", "torque": "206 Nm",
    "wheelbase": "2.474 m", "gears": "3.321,1.902,1.308,1,0.759", "final_drive": "4.083",
}  # fmt: skip


def made(**texts):
    return estimate_car(Figures(**read_figures(COUPE | texts, str)))


def new_car(out, **texts):
    flags = (f"--{key.replace('_', '-')}={text}" for key, text in (COUPE | texts).items())
    return run("new-car", *flags, "--out", out)


@pytest.mark.parametrize("is_bare", [False, True])
@pytest.mark.parametrize(("texts", "test"), [(MX5, (6.3, 14.59, 0.9)), (S13, (8.8, 16.5, 0.82))])
def test_a_road_tested_car_performs_as_it_did(texts, test, is_bare):
    car = made(**{key: text for key, text in texts.items() if key in COUPE or not is_bare})
    quarter_mile = next(frame.time for frame in flat_out(car) if frame.x > 402.3)
    assert (time_to_reach(car, 26.82), quarter_mile) == pytest.approx(test[:2], rel=0.1)
    assert measure(car, "skidpad_g") == pytest.approx(test[2], rel=0.07)


@pytest.mark.parametrize(
    "texts",
    [
        {},
        {"mass": "3790 lb", "power": "435 hp", "tires": "255/40R19", "rear_tires": "275/40R19"},
        {"power": "130 PS", "layout": "fwd", "tires": "185/55R16"},
    ],
)
def test_a_keyboard_driver_keeps_it_on_the_road(texts):
    assert tap_round(Session(made(**texts), winding_road(13, bends=3), 10, "line")).clean


def test_the_command_keeps_what_was_given_and_marks_the_rest(tmp_path):
    given = {"torque": "156 lb-ft @ 6400", "front_weight": "55", "wheelbase": "101.2 in"}
    outcome = new_car(out := tmp_path / "car.toml", **given, springs="8 kg/mm", motion_ratio="0.5")
    assert outcome.status == 0, outcome.err
    car = load_car(out)
    assert (car.body.mass, car.body.wheelbase) == pytest.approx((1224.7, 2.5705), rel=1e-4)
    assert car.body.front_weight == 0.55
    assert peak_power(car) == pytest.approx(152.9, rel=0.005)
    assert max((p.torque, p.rpm) for p in car.engine.torque_curve) == (211.5, 6400)
    assert car.suspension.front.spring_rate == pytest.approx(8 * 9807 / 4, rel=1e-3)
    assert {"brakes", "body.cg_height", "drivetrain"} <= set(car.estimated)
    assert not {"body.mass", "body.wheelbase", "suspension.front.spring_rate"} & estimates_in(car)


def test_the_command_replaces_only_its_own_file(tmp_path):
    out = tmp_path / "car.toml"
    assert new_car(out).status == new_car(out, mass="1 t").status == 0
    out.write_text(text := out.read_text() + "# mine\n")
    assert "--force" in new_car(out).err
    assert out.read_text() == text


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        ({"mass": "2700"}, '--mass: "2700" needs a unit'),
        ({"power": "205 lb"}, '--power: The unit "lb" does not fit'),
        ({"power": "170 whp"}, "at the crank"),
        ({"tires": "215/45"}, "not a tire size"),
        ({"name": " "}, "--name: This one is needed"),
        ({"gears": "1,2,3"}, "smaller ratio"),
        ({"front_weight": "55:55"}, "add up to 100"),
        ({"torque": "100 Nm", "redline": "6000"}, "that takes 243 N m"),
        ({"torque": "400 Nm @ 6000"}, "would make more than 153 kW"),
        ({"springs": "40 kg/mm"}, "at the wheel"),
    ],
)
def test_a_bad_figure_is_refused_with_the_reason(tmp_path, texts, reason):
    outcome = new_car(tmp_path / "car.toml", **texts)
    assert (outcome.status, reason in outcome.err) == (1, True), outcome.err
    assert not (tmp_path / "car.toml").exists()


@pytest.mark.parametrize("text", ["3.3,1.9,1", "3.3, 1.9, 1,", "3,3; 1,9; 1", "3,3, 1,9, 1,0"])
def test_gears_are_read_in_any_notation(text):
    assert made(gears=text).drivetrain.gears == (3.3, 1.9, 1)


@pytest.mark.parametrize("text", ["215/45r17", "P215/45 ZR17 91W", "215/45-17", "215 45 17"])
def test_a_tire_size_is_read_as_a_sidewall_or_a_shop_has_it(text):
    assert TireSize.read(text).diameter == pytest.approx(0.6253)


def test_a_changed_value_is_no_longer_an_estimate_and_the_marks_do_not_count_for_records():
    car = made()
    edited = with_values(car, {"brakes.torque": 4000.0, "steering.lock_deg": car.steering.lock_deg})
    assert estimates_in(car) - estimates_in(edited) == {"brakes.torque"}
    assert setup_fingerprint(car) == setup_fingerprint(car.model_copy(update={"estimated": ()}))


@settings(max_examples=60)
@given(
    st.builds(
        Figures,
        name=st.just("Any"),
        mass=st.floats(300, 4000),
        power=st.floats(10, 1200).map(Peak),
        tires=st.builds(TireSize, st.integers(125, 405), st.integers(20, 70), st.integers(10, 22)),
        torque=st.none() | st.builds(Peak, st.floats(20, 2500), st.none() | st.floats(1e3, 9e3)),
        compound=st.sampled_from(list(COMPOUNDS)),
        front_weight=st.none() | st.floats(0.3, 0.7),
        gears=st.sampled_from([None, (1.0,), (8.0, 0.3)]),
        final_drive=st.none() | st.floats(1, 10),
        redline=st.none() | st.floats(2500, 20000),
        layout=st.sampled_from(["rwd", "fwd", "awd"]),
        turbo=st.booleans(),
        springs=st.none() | st.floats(13e3, 240e3),
    )
)
def test_any_figures_give_a_car_with_that_power_or_a_reason_in_the_owners_terms(figures):
    try:
        car = estimate_car(figures)
    except SandboxError as error:
        assert not str(error).startswith("Any")  # noqa: PT017 (as a refused setup's message does)
        return
    assert max(curves_of(car).power.y) == pytest.approx(figures.power.value, rel=0.03)
