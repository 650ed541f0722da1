import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.errors import SandboxError
from sandbox.formats.library import CARS
from sandbox.formats.specs import load_car, save_car
from sandbox.lab.fields import fields_of, find_field, why_no_effect
from sandbox.lab.garage.curves import curves_of
from sandbox.lab.garage.parameters import (
    GEARS,
    LISTS,
    MAIN,
    TORQUE_POINTS,
    parameter_groups,
)
from sandbox.lab.garage.slots import EditedSetup, SetupSlots
from sandbox.vehicle.engine import TorqueCurve
from tests.lab.setups import changed

ROOKIE, PRO = load_car("rookie"), load_car("pro")
MASS = find_field(ROOKIE, "mass")


@pytest.fixture
def slots():
    return SetupSlots(ROOKIE, CARS.find("rookie"))


@pytest.fixture
def own(tmp_path):
    save_car(ROOKIE, path := tmp_path / "own.toml")
    return SetupSlots(ROOKIE, path)


def every_parameter(car):
    return [
        parameter
        for name, parameters in parameter_groups(car).items()
        if name != MAIN
        for parameter in parameters
    ]


def names(cars):
    return [car.name for car in cars]


def test_every_field_has_one_parameter():
    paths = sorted(parameter.field.path for parameter in every_parameter(ROOKIE))
    assert paths == sorted(field.path for field in fields_of(ROOKIE))


@given(st.lists(st.tuples(st.integers(0, 200), st.floats(0, 1)), max_size=8))
def test_any_slider_moves_stay_valid_and_can_be_undone_and_redone(moves):
    draft = EditedSetup(ROOKIE, None)
    for pick, share in moves:
        parameters = [
            parameter for parameter in every_parameter(draft.car) if not parameter.field.choices
        ]
        parameter = parameters[pick % len(parameters)]
        wanted = parameter.field.low + share * (parameter.field.high - parameter.field.low)
        draft.set(parameter.field, parameter.within_reach(wanted))
    end = draft.car
    assert np.isfinite(curves_of(end).balance.curve).all()
    for _ in moves:
        draft.undo()
    assert draft.car == ROOKIE
    assert not draft.modified
    for _ in moves:
        draft.redo()
    assert draft.car == end


def test_a_drag_is_one_step_and_is_not_driven_until_it_ends():
    draft = EditedSetup(ROOKIE, None)
    for mass in (1300, 1400, 1500):
        draft.preview(MASS, mass)
    assert (draft.car.body.mass, draft.committed) == (1500, ROOKIE)
    draft.commit()
    draft.undo()
    assert (draft.car, draft.history.undo_label) == (ROOKIE, None)


@pytest.mark.parametrize("items", LISTS.values(), ids=LISTS)
def test_a_list_shrinks_to_one_item_and_grows_to_its_limit(items):
    car = ROOKIE
    while items.can_remove(car):
        car = items.removed(car, len(getattr(getattr(car, items.group), items.key)) - 1)
    count = 1
    while items.can_add(car):
        car, count = items.added(car), count + 1
    assert count == {GEARS: 10, TORQUE_POINTS: 64}[items]


def test_a_new_torque_point_leaves_the_curve_as_it_was():
    before, after = (TorqueCurve(car.engine) for car in (ROOKIE, TORQUE_POINTS.added(ROOKIE)))
    for rpm in range(0, 8000, 250):
        assert after.at(rpm) == pytest.approx(before.at(rpm), abs=0.1)


def test_a_field_says_when_it_does_nothing():
    assert why_no_effect(find_field(ROOKIE, "front_share"), ROOKIE) == "This car drives one axle."
    assert why_no_effect(find_field(ROOKIE, "front_share"), load_car("rally")) is None


def test_a_bundled_car_is_never_overwritten_or_deleted(slots, tmp_path, monkeypatch):
    save_car(ROOKIE, path := tmp_path / "bundled" / "rookie.toml")
    monkeypatch.setattr("sandbox.formats.folders.bundled", lambda _: path.parent)
    slots.open(EditedSetup(ROOKIE, path))
    slots.draft.set(MASS, 999)
    with pytest.raises(SandboxError, match="bundled"):
        slots.save(slots.draft, path)
    assert load_car(path) == ROOKIE


def test_a_failed_save_keeps_the_work(own, tmp_path):
    own.draft.set(MASS, 999)
    with pytest.raises(SandboxError, match="cannot save"):
        own.save(own.draft, tmp_path / "own.toml" / "inside-a-file.toml")
    assert own.unsaved == [own.draft]
    assert own.draft.path == tmp_path / "own.toml"


def test_b_is_the_saved_setup_until_it_is_given_one(slots):
    slots.open(EditedSetup(PRO, CARS.find("pro")))
    slots.draft.set(MASS, 999)
    assert names(slots.to_compare()) == [PRO.name, f"{PRO.name} (edited)"]
    slots.swap()
    assert slots.draft.car == PRO
    slots.open(EditedSetup(ROOKIE, None))
    slots.swap()
    slots.open(EditedSetup(load_car("rally"), None))
    assert slots.to_compare() == [load_car("rally"), ROOKIE]


def test_saving_one_slot_keeps_the_changes_in_the_other(own):
    own.draft.set(MASS, 999)
    own.swap()
    own.draft.set(MASS, 888)
    assert names(own.to_compare()) == ["Rookie (A)", "Rookie (B)"]
    own.save(own.draft, own.draft.path)
    own.swap()
    assert own.draft.follow() is None
    assert (own.draft.car.body.mass, own.draft.modified) == (999, True)


def test_changes_wait_while_another_car_has_the_slot(slots):
    slots.draft.set(MASS, 999)
    slots.open(EditedSetup(PRO, None))
    (parked,) = slots.unsaved
    slots.open(parked)
    assert (slots.draft.car.body.mass, slots.parked) == (999, [])


def test_an_edit_outside_is_loaded_and_can_be_undone(own):
    save_car(PRO, own.draft.path)
    assert own.draft.follow() == "reloaded"
    assert (own.draft.car, own.draft.modified) == (PRO, False)
    own.draft.undo()
    assert own.draft.car == ROOKIE


def test_a_save_is_refused_over_an_edit_outside_that_kept_the_files_size_and_time(own):
    draft, before = own.draft, own.draft.path.stat()
    draft.set(MASS, 999)
    draft.path.write_text(draft.path.read_text().replace("Rookie", "Cookie"))
    os.utime(draft.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(SandboxError, match="another program"):
        own.save(draft, draft.path)
    assert (load_car(draft.path).name, draft.car.body.mass) == ("Cookie", 999)


def test_save_as_and_duplicate_keep_the_comments(tmp_path):
    text = '# My car\nformat = 3\nname = "Mine"\n\n[body]\nmass = 950  # weighed in May\n'
    (path := tmp_path / "mine.toml").write_text(text)
    slots = SetupSlots(load_car(path), path)
    slots.draft.set_text("name", "Other")
    slots.save(slots.draft, tmp_path / "other.toml")
    assert slots.draft.path.read_text() == text.replace("Mine", "Other")
    slots.duplicate()
    assert slots.draft.path.read_text() == text.replace("Mine", "Other copy")
    assert path.read_text() == text


def test_a_broken_edit_is_told_once_and_keeps_the_last_good_setup(own):
    draft = own.draft
    draft.path.write_text('name = "Broken"\n[body]\nmass = -1\n')
    assert [draft.follow(), draft.follow()] == ["broken", None]
    assert draft.car == ROOKIE
    assert "body.mass" in draft.problem
    save_car(PRO, draft.path)
    assert draft.follow() == "reloaded"
    assert draft.problem is None


def test_a_duplicate_is_a_new_file_and_the_default_car_follows_its_deletion(slots):
    slots.draft.set(MASS, 999)
    slots.duplicate()
    assert load_car("Rookie copy").body.mass == 999
    assert not slots.unsaved
    slots.close()
    assert slots.draft.car == ROOKIE


@pytest.mark.parametrize("slot", ["A", "B"])
@pytest.mark.parametrize("copy", [SetupSlots.duplicate, lambda s: s.save_new(s.draft, "Mine copy")])
def test_a_saved_copy_is_compared_with_its_original(copy, slot):
    slots = SetupSlots(load_car("rookie"), CARS.find("rookie"))
    slots.save_new(slots.draft, "Mine")
    copy(slots)
    slots.draft.apply("Lock", changed(slots.draft.committed, lock_deg=44))
    slots.save(slots.draft, slots.draft.path)
    if slot == "B":
        slots.swap()
    assert [car.name for car in slots.to_compare()] == ["Mine", "Mine copy"]
