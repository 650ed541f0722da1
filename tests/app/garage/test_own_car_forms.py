import pytest

from sandbox.formats.specs import load_car
from sandbox.lab.garage.parameters import peak_power
from tests.app.garage.editing import enter, press
from tests.app.harness import SIZES
from tests.app.play.driving import drive
from tests.lab.setups import hairpin


@pytest.fixture(autouse=True)
def garage(game):
    drive(game, hairpin())
    game.tap("g")


def fill(game, *texts):
    for text in texts:
        game.type(text)
        game.tap("tab")


def test_four_figures_make_a_saved_car_with_its_estimates_marked(game):
    game.resize(*SIZES[0])
    game.click("Add your own car")
    fill(game, "Coupe", "2700", "205 hp", "215/45R17")
    game.click("OK")
    assert game.sees('Weight: "2700" needs a unit')
    assert game.layout_faults() == []
    enter(game, "mass", "2700 lb")
    assert game.app.car == load_car("Coupe")
    assert game.sees("2,700 lb  ·  205 hp")
    game.app.toasts.shown.clear()
    marks = game.texts().count("≈")
    enter(game, "steering.lock_deg", 55)
    assert game.texts().count("≈") == marks - 1 > 0


def test_fields_take_any_unit_and_go_on_showing_it(game):
    game.click("Body")
    enter(game, "body.mass", "2700 lbs")
    assert game.sees("2,700 lbs")
    enter(game, "body.mass", "3000")
    assert game.app.car.body.mass == pytest.approx(1360.8, abs=0.1)
    game.click("Engine")
    enter(game, "power", "205 hp")
    assert peak_power(game.app.car) == pytest.approx(152.9, abs=0.1)
    game.click("Suspension")
    enter(game, "suspension.front.spring_rate", "8 kg/mm")
    assert game.app.car.suspension.front.spring_rate == pytest.approx(78453, abs=1)
    game.click("US")
    assert "448" in game.texts()


def test_tires_are_chosen_by_size_and_springs_by_their_own_rate(game):
    game.click("Tires")
    press(game, "Choose size and compound")
    fill(game, "195/60R15")
    press(game, "compound")
    game.click("Slick")
    game.click("OK")
    game.click("Suspension")
    press(game, "Choose front springs")
    fill(game, "100 N/mm", "0.7")
    game.click("OK")
    game.run()
    car = game.app.car
    assert (car.tires.radius, car.suspension.front.spring_rate) == (0.298, 49000)
    assert car.tires.rear.max_grip > 1.4


def test_the_main_metrics_follow_a_change(game):
    game.until(lambda: game.sees(" g Drift angle"))
    enter(game, "tires.front.max_grip", 0.6)
    game.until(lambda: any(text.startswith("-0.4") for text in game.texts()))
    assert game.layout_faults() == []
