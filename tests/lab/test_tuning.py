from itertools import pairwise

import pytest

from sandbox.formats.specs import load_car
from sandbox.lab.tuning import mechanic_fields, tune
from tests.lab.setups import BUNDLED, changed, hairpin, measure


def spoiled():
    return changed("rookie", final_drive=1.2, front_bias=0.15, differential="open")


def lap_time(car):
    return measure(car, "lap_time")


def test_tuning_recovers_most_of_what_a_spoiled_setup_lost():
    steps = []
    tuning = tune(spoiled(), hairpin(), "lap-time", tries=14, progress=steps.append, cores=1)
    sound, before, after = map(lap_time, (load_car("rookie"), spoiled(), tuning.car))
    assert (tuning.before.value, tuning.after.value) == (before, after)
    assert before > 1.1 * sound
    assert before - after >= 0.8 * (before - sound)

    paths = {change.field.path for change in tuning.changes}
    assert {"drivetrain.final_drive"} <= paths < set(mechanic_fields(tuning.car))
    assert all(step.after.value <= before for step in steps)
    assert all(a.done < b.done for a, b in pairwise(steps))
    assert steps[-1] == tuning
    assert not tuning.stopped


@pytest.mark.parametrize("name", BUNDLED)
def test_a_mechanic_cannot_change_power_mass_or_grip(name):
    allowed = ("drivetrain.", "steering.", "brakes.front_bias", "body.roll_balance")
    allowed += ("suspension.", "tires.heat.front_pressure", "tires.heat.rear_pressure")
    assert all(path.startswith(allowed) for path in mechanic_fields(load_car(name)))


def test_the_seed_decides_the_answer_and_the_core_count_does_not():
    def tuned(seed, cores):
        return tune(spoiled(), hairpin(), "lap-time", ["final_drive"], seed, tries=1, cores=cores)

    alone = tuned(seed=1, cores=1)
    assert [change.field.path for change in alone.changes] == ["drivetrain.final_drive"]
    assert tuned(seed=1, cores=2) == alone
    assert tuned(seed=2, cores=1).car != alone.car


def test_tuning_corrects_the_alignment_and_pressures():
    car = changed("rookie", rear_pressure=3.8, **{"rear.camber_deg": -9.0})
    fields = ["rear_pressure", "rear.camber_deg"]
    tuning = tune(car, hairpin(), "lap-time", fields, tries=8, cores=1)
    assert {field.path for field, _ in tuning.changes} <= set(mechanic_fields(car))
    assert tuning.car.tires.heat.rear_pressure < 3.4
    assert tuning.car.suspension.rear.camber_deg > -7
    assert not tuning.is_tie


def test_a_setup_is_returned_untouched_if_nothing_beats_it():
    car = load_car("rookie")
    tuning = tune(car, hairpin(), "lap-time", ["front_share"], tries=1, cores=1)
    assert (tuning.car, tuning.after, tuning.changes) == (car, tuning.before, [])


def test_a_setup_with_no_result_is_tuned_to_have_one():
    car = changed("rookie", lock_deg=14.0)
    tuning = tune(car, hairpin(), "forgiving", ["lock_deg"], tries=4, cores=1)
    assert tuning.before.value is None
    assert tuning.after.value > 0
