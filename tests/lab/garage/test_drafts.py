import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.errors import SandboxError
from sandbox.lab.fields import fields_of, find_field
from sandbox.lab.garage.bays import Bays
from sandbox.lab.garage.curves import curves_of
from sandbox.lab.garage.dials import MAIN, dial_groups, why_idle
from sandbox.lab.garage.draft import Draft
from sandbox.lab.garage.lists import GEARS, LISTS, TORQUE_POINTS
from sandbox.storage.library import CARS
from sandbox.storage.specs import load_car, save_car
from sandbox.vehicle.engine import TorqueCurve

ROOKIE, PRO = load_car("rookie"), load_car("pro")
MASS = find_field(ROOKIE, "mass")


@pytest.fixture
def bays():
    return Bays(ROOKIE, CARS.find("rookie"))


@pytest.fixture
def own(tmp_path):
    save_car(ROOKIE, path := tmp_path / "own.toml")
    return Bays(ROOKIE, path)


def every_dial(car):
    return [dial for name, dials in dial_groups(car).items() if name != MAIN for dial in dials]


def names(cars):
    return [car.name for car in cars]


def test_every_field_has_one_dial():
    paths = sorted(dial.field.path for dial in every_dial(ROOKIE))
    assert paths == sorted(field.path for field in fields_of(ROOKIE))


@given(st.lists(st.tuples(st.integers(0, 200), st.floats(0, 1)), max_size=8))
def test_any_slider_moves_stay_valid_and_can_be_undone_and_redone(moves):
    draft = Draft(ROOKIE, None)
    for pick, share in moves:
        dials = [dial for dial in every_dial(draft.car) if not dial.field.choices]
        dial = dials[pick % len(dials)]
        wanted = dial.field.low + share * (dial.field.high - dial.field.low)
        draft.set(dial.field, dial.within_reach(wanted))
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
    draft = Draft(ROOKIE, None)
    for mass in (1300, 1400, 1500):
        draft.preview(MASS, mass)
    assert (draft.car.body.mass, draft.settled) == (1500, ROOKIE)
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
    assert why_idle(find_field(ROOKIE, "front_share"), ROOKIE) == "This car drives one axle."
    assert why_idle(find_field(ROOKIE, "front_share"), load_car("rally")) is None


def test_a_bundled_car_is_never_overwritten_or_deleted(bays, tmp_path, monkeypatch):
    save_car(ROOKIE, path := tmp_path / "bundled" / "rookie.toml")
    monkeypatch.setattr("sandbox.storage.folders.bundled", lambda _: path.parent)
    bays.open(ROOKIE, path)
    bays.draft.set(MASS, 999)
    with pytest.raises(SandboxError, match="bundled"):
        bays.save(bays.draft, path)
    with pytest.raises(SandboxError, match="cannot be deleted"):
        bays.delete()
    assert load_car(path) == ROOKIE


def test_a_failed_save_keeps_the_work(own, tmp_path):
    own.draft.set(MASS, 999)
    with pytest.raises(SandboxError, match="cannot save"):
        own.save(own.draft, tmp_path / "own.toml" / "inside-a-file.toml")
    assert own.unsaved == [own.draft]
    assert own.draft.path == tmp_path / "own.toml"


def test_b_is_the_saved_setup_until_it_is_given_one(bays):
    bays.open(PRO, CARS.find("pro"))
    bays.draft.set(MASS, 999)
    assert names(bays.labeled()) == [PRO.name, f"{PRO.name} (edited)"]
    bays.swap()
    assert bays.draft.car == PRO
    bays.open(ROOKIE, None)
    bays.swap()
    bays.open(load_car("rally"), None)
    assert bays.labeled() == [load_car("rally"), ROOKIE]


def test_saving_one_bay_keeps_the_changes_in_the_other(own):
    own.draft.set(MASS, 999)
    own.swap()
    own.draft.set(MASS, 888)
    assert names(own.labeled()) == ["Rookie (A)", "Rookie (B)"]
    own.save(own.draft, own.draft.path)
    own.swap()
    assert not own.draft.reload()
    assert (own.draft.car.body.mass, own.draft.modified) == (999, True)


def test_changes_wait_while_another_car_has_the_bay(bays):
    bays.draft.set(MASS, 999)
    bays.open(PRO, None)
    (parked,) = bays.unsaved
    bays.resume(parked)
    assert (bays.draft.car.body.mass, bays.parked) == (999, [])


def test_an_edit_outside_is_loaded_and_can_be_undone(own):
    own.draft.set(MASS, 999)
    save_car(PRO, own.draft.path)
    assert own.draft.reload()
    assert (own.draft.car, own.draft.modified) == (PRO, False)
    own.draft.undo()
    assert own.draft.car.body.mass == 999


def test_a_broken_edit_is_told_once_and_keeps_the_last_good_setup(own):
    draft = own.draft
    draft.path.write_text('name = "Broken"\n[body]\nmass = -1\n')
    with pytest.raises(SandboxError, match=r"body\.mass"):
        draft.reload()
    assert not draft.reload()
    assert draft.car == ROOKIE
    assert "body.mass" in draft.problem
    save_car(PRO, draft.path)
    assert draft.reload()
    assert draft.problem is None


def test_a_duplicate_is_a_new_file_that_can_be_deleted(bays):
    bays.draft.set(MASS, 999)
    bays.duplicate()
    assert load_car("Rookie copy").body.mass == 999
    assert not bays.unsaved
    bays.delete()
    assert bays.draft.car == ROOKIE
    assert CARS.named("Rookie copy") is None
