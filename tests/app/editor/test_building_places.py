"""The profile strip, the layers and the random track, by mouse and keys."""

import os
from collections import Counter

import pytest

from sandbox.app import navigation
from sandbox.editor.document import Document
from sandbox.editor.editor import TOOLS
from sandbox.track.generator import generate_track
from tests.app.editor.studio import OVAL
from tests.app.test_monkey import Monkey, fenced  # noqa: F401 (a fixture)
from tests.editor.user import lot, place

ROUNDS = int(os.environ.get("MONKEY_STEPS", "520")) // 500


def test_a_point_is_raised_on_the_strip_which_shows_the_grades_and_follows_the_map(game, studio):
    studio.draw_loop()
    x, y = studio.on_strip(3)
    game.drag((x, y), (x, y - 10), (x, y - 20))
    track = studio.document.track
    assert track.height == pytest.approx(track.spec.points[3].z, abs=0.01)
    assert 3 < track.height < 6
    assert game.sees("Road point 4")
    assert game.sees(f"+{track.line.grade.max() * 100:.0f} %")
    game.move(studio.at(OVAL[3]))
    assert game.sees(f"{track.height:.1f} m high")

    game.mouse_down((x, y))
    game.drag_to((x, y - 40))
    assert studio.document.track.height > track.height
    game.tap("esc")
    game.drag_to((x, y - 50))
    game.mouse_up()
    assert studio.document.spec == track.spec
    game.press("ctrl")
    game.click((x, y))
    game.release("ctrl")
    assert studio.document.track.flat
    game.tap("ctrl+z", "ctrl+z")
    assert [point.z for point in studio.document.spec.points] == [None] * len(OVAL)


def test_a_hidden_layer_leaves_the_picture_and_a_locked_one_stays_put(game, studio):
    studio.draw_loop()
    game.tap("shift+l")
    spot = studio.at(studio.on_road(0.1, 3))
    road = game.screenshot().getpixel(spot)
    game.click(game.control("Hide road"))
    assert game.screenshot().getpixel(spot) != road
    game.click(game.control("Show road"))
    game.click(game.control("Lock road"))
    assert game.screenshot().getpixel(spot) == road
    assert game.layout_faults() == []
    before = studio.document.spec
    studio.drag(OVAL[0], (0, 0))
    assert game.sees("is locked")
    assert studio.document.spec == before


def test_a_random_track_takes_its_kind_length_and_seed(game, studio):
    game.tap("ctrl+r")
    game.type("12")
    game.click("Mountain pass")
    studio.fill_in("Length", "500")
    game.click("Generate")
    assert studio.document.spec == generate_track("pass", 12, 500)


def test_fields_and_captions_never_show_minus_zero(game, studio):
    studio.click((-40, 0), (40, 0), (0, 40))
    studio.fill_in("X", "-0.0001")
    studio.fill_in("Banking", "-0")
    game.move(studio.at((-0.34, -0.34)))
    assert [text for text in game.texts() if "-0" in text] == []


@pytest.mark.usefixtures("fenced")
def test_random_input_with_every_tool_raises_nothing(game, studio, home):
    monkey, edits = Monkey(game, seed=int(os.environ.get("MONKEY_SEED", "1"))), Counter()
    random, screen, specs = monkey.random, studio.screen, {False: place(), True: lot()}
    screen.shows_layers, screen.live.shows_robot = True, False
    anywhere = monkey.place

    def mostly_on_the_map():
        area = random.choice([screen.layout.map] * 4 + [screen.layout.profile, None])
        if area is None:
            return anywhere()
        return random.uniform(area.x, area.right), random.uniform(area.y, area.bottom)

    monkey.place = mostly_on_the_map
    for tool in TOOLS * ROUNDS:
        game.show(navigation.editor(game.app))
        screen.show_document(Document(specs[tool.layer == "gates" or random.random() < 0.1]))
        game.click(game.control(tool.name))
        for _ in range(6):
            random.choice([monkey.click, monkey.drag, monkey.drag, monkey.act])()
            edits[studio.document.undo_label] += 1
    print(edits)
    assert len(edits) > len(TOOLS) / 2
    assert [log.read_text() for log in home.glob("logs/*.log")] == []
