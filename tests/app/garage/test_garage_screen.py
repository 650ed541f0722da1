import pytest

from sandbox.app.crash import report_crash
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.garage.tune_pane import TunePane
from sandbox.formats.codes import share_code
from sandbox.formats.library import CARS
from sandbox.formats.specs import load_car, save_car
from sandbox.lab.fields import fields_of
from tests.app.garage.editing import enter, press
from tests.app.harness import SIZES
from tests.app.play.driving import drive
from tests.lab.setups import hairpin

GROUPS = "Main", "Body", "Tires", "Suspension", "Engine", "Drivetrain", "Brakes", "Steering"
LOCK = "steering.lock_deg"


@pytest.fixture(autouse=True)
def garage(game):
    drive(game, hairpin())
    game.tap("g")


def test_every_field_can_be_reached_with_its_meaning(game):
    controls, texts = set(), []
    for group in GROUPS:
        game.click(group)
        fields, before = game.control(f"{group.lower()} fields"), None
        while (shown := game.texts()) != before:
            texts += (before := shown)
            controls |= {control.name for control in game.app.top.ui.controls}
            game.scroll(fields, -4)
    for field in fields_of(game.app.car):
        assert field.path in controls
        is_list_item = "[" in field.path  # its list is explained once, at the top
        assert is_list_item or field.meaning in " ".join(texts)


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]])
def test_nothing_is_clipped_or_shortened(game, size):
    game.resize(*size)
    if size == SIZES[0]:
        game.click("US")
    for tab in (*GROUPS, "Plots", "Sweep", "Tune", "Looks"):
        game.click(tab)
        assert game.layout_faults() == []
        assert not game.sees("…")


def test_a_drag_changes_the_car_and_the_plots_and_is_one_undo_step(game):
    rookie, slider = game.app.car, game.control("tires.front.max_grip slider")
    assert game.sees("the rear lets go first")
    game.drag(slider, (slider.x + 30, slider.center_y), (slider.x, slider.center_y))
    game.run()
    assert game.app.car.tires.front.max_grip == 0.2
    assert game.sees("the front lets go first")
    game.tap("ctrl+z")
    game.run()
    assert game.app.car == rookie


def test_a_bad_number_is_refused_with_the_range(game):
    enter(game, LOCK, 200)
    assert game.sees("from 10 to 75")
    assert not game.app.shared(GarageState).slots.unsaved


@pytest.mark.parametrize("typed", ["58", "58%", "58 %", "0.58", "0,58"])
def test_a_share_is_typed_as_it_is_shown_or_as_it_is_stored(game, typed):
    enter(game, "body.front_weight", typed)
    assert game.app.car.body.front_weight == 0.58
    assert game.sees("58:42")


def test_ballast_keeps_the_tires(game):
    game.app.choose_car(car := load_car("textbook"), None)
    game.click("Body")
    enter(game, "body.mass", 2000)
    assert game.app.car.tires.rear.nominal_load == car.nominal_load(car.tires.rear)


def test_a_table_is_removed_and_comes_back_as_it_was_saved(game):
    rookie = game.app.car
    game.click("Suspension")
    press(game, "Remove suspension")
    assert game.app.car.suspension is None
    press(game, "Add suspension")
    assert game.app.car == rookie
    game.click("Engine")
    press(game, "Add turbo")
    assert game.app.car.engine.turbo


def test_the_body_style_and_colors_are_chosen(game):
    game.click("Looks")
    game.click("Wagon")
    press(game, "red paint")
    enter(game, "appearance.accent", "00FF7F")
    assert list(dict(game.app.car.appearance).values())[:3] == ["wagon", "#e5383b", "#00ff7f"]
    enter(game, "appearance.accent", "blue")
    assert game.sees("not a color")


def test_a_code_is_copied_pasted_and_dropped(game, tmp_path):
    enter(game, LOCK, 44)
    game.tap("ctrl+c", "ctrl+z", "ctrl+v")
    game.run()
    assert game.app.car == load_car("Rookie (edited)")
    assert game.app.car.steering.lock_deg == 44
    (path := tmp_path / "friend.txt").write_text(f"Try this: {share_code(load_car('pro'))}\n")
    game.drop(path)
    game.run()
    assert game.app.car == load_car("pro")


def test_a_pad_changes_a_value(game):
    before = game.app.car
    game.plug_pad()
    game.tap_pad("down", "down", "down", "right")
    assert game.app.car != before


def test_gears_are_added_removed_and_kept_in_order(game):
    gears = game.app.car.drivetrain.gears
    game.click("Drivetrain")
    game.scroll(game.control("drivetrain fields"), -20)
    game.click("Add gear")
    press(game, "Remove gear 1")
    assert game.app.car.drivetrain.gears[:-1] == gears[1:]
    slider = game.control("drivetrain.gears[2] slider")
    game.click((slider.right - 1, slider.center_y))
    game.run()
    assert game.app.car.drivetrain.gears[1] == pytest.approx(gears[1] - 0.01)


def test_an_edit_of_a_bundled_car_is_saved_as_ones_own_and_remembered(game):
    enter(game, LOCK, 44)
    game.tap("ctrl+s", "enter")
    game.run()
    assert load_car("rookie").steering.lock_deg != 44
    game.restart()
    assert (game.app.car.name, game.app.car.steering.lock_deg) == ("My Rookie", 44)


def test_duplicate_rename_reset_and_delete(game):
    def choose(item):
        game.click("File")
        game.click(item)

    choose("Duplicate")
    choose("Rename…")
    game.type("Slider")
    game.tap("enter", "ctrl+s")
    enter(game, LOCK, 44)
    choose("Reset to saved")
    game.run()
    assert game.app.car == load_car("Slider")
    choose("Delete…")
    game.click("Delete")
    game.run()
    assert (CARS.named("Slider"), game.app.car) == (None, load_car("rookie"))


def test_a_dropped_file_is_edited_where_it_is(game, tmp_path):
    save_car(load_car("pro"), path := tmp_path / "friend.toml")
    game.drop(path)
    enter(game, LOCK, 44)
    game.tap("ctrl+s")
    assert load_car(path).steering.lock_deg == 44


def test_quitting_asks_even_about_a_setup_that_was_left(game):
    enter(game, LOCK, 44)
    game.tap("esc")
    game.app.choose_car(load_car("pro"), None)
    game.run()
    game.send("on_close")
    assert not game.quit
    game.click("Save")
    assert game.quit
    assert load_car("Rookie (edited)").steering.lock_deg == 44


def test_a_save_that_fails_stops_the_quitting(game):
    enter(game, LOCK, 44)
    CARS.folder.parent.mkdir(exist_ok=True)
    CARS.folder.write_text("in the folder's way")
    game.send("on_close")
    game.click("Save")
    assert game.sees("cannot save")
    assert not game.quit
    assert game.app.car.steering.lock_deg == 44


def test_a_crash_keeps_unsaved_changes(game):
    enter(game, LOCK, 44)
    assert "rookie-edited.toml" in report_crash(
        RuntimeError(), [game.app.shared(GarageState).rescue]
    )
    assert load_car("rookie-edited").steering.lock_deg == 44


def test_a_sweep_shows_each_value_and_a_click_uses_one(game, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)  # a worker would only repeat the imports
    game.click("Sweep")
    for label in "Largest drift angle", "Spin margin", "100 to 0 km/h":
        press(game, "metric")
        game.scroll(game.control("menu"), -20 if label[0] != "1" else 20)
        game.click(label)
    press(game, "field")
    game.click("Differential")
    game.click("Run")
    game.until(lambda: game.sees("makes no difference"))
    press(game, "swept 2")
    assert game.app.car.drivetrain.differential == "welded"


def test_a_stopped_tune_keeps_its_best_and_applies_as_one_edit(game):
    game.use_processes()
    enter(game, "drivetrain.final_drive", 1)
    spoiled = game.app.car
    game.click("Tune")
    game.click("Start tuning")
    game.until(lambda: game.sees("WHAT IT CHANGED"), patience=180)
    game.click("Stop")
    game.until(lambda: not game.app.jobs.busy)
    assert game.layout_faults() == []
    best = game.app.shared(TunePane).best
    assert best.stopped
    assert best.after.value < best.before.value
    press(game, "Apply")
    assert game.app.car == best.car != spoiled
    press(game, "Undo")
    assert game.app.car == spoiled
