import re
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import CarSetup, SandboxError, load_car, load_track, save_car, save_track
from sandbox.core.schema import Spec
from sandbox.formats.documents import load_document
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.specs import load_any
from sandbox.track.spec import MAX_POINTS
from tests.formats.samples import FIXTURES, POINTS, loop, written

AWKWARD = "aé峠😀 \"'\\\n\r\t\0\x7f\u2028\ufeff#=,.[]{}"

coordinates = st.floats(-1e5, 1e5)
points = st.fixed_dictionaries(
    {"x": coordinates, "y": coordinates},
    optional={"width": st.floats(3, 100), "surface": st.just("ice"), "straight": st.booleans()},
)


@settings(max_examples=30)
@given(name=st.text(AWKWARD, min_size=1, max_size=80), points=st.lists(points, max_size=5))
def test_any_track_comes_back_as_it_was_saved(tmp_path, name, points):
    track = loop(name, points=points)
    save_track(track, tmp_path / "a.toml")
    assert load_track(tmp_path / "a.toml") == track


def test_every_bundled_file_opens_and_survives_a_save(tmp_path):
    for library in (CARS, TRACKS):
        assert library.entries()
        for entry in library.entries():
            assert entry.problem is None
            library.save(entry.value, tmp_path / "copy.toml")
            assert load_any(tmp_path / "copy.toml") == entry.value


def test_a_point_is_one_line_of_millimeters_however_much_it_says(tmp_path):
    busy = {"x": -1234.56789, "y": -1234.5, "left": 5.125, "right": 6.125, "radius": 25.5}
    busy |= {"straight": True, "surface": "gravel", "curbs": "both", "walls": "right"}
    save_track(loop(points=[busy, {"x": 1, "y": 2, "curbs": "auto"}]), tmp_path / "a.toml")
    *_, first, second, closing = (tmp_path / "a.toml").read_text().splitlines()
    assert re.fullmatch(r'    \{ x = -1234\.568, y = .* walls = "right" \},', first)
    assert (second, closing) == ("    { x = 1.0, y = 2.0 },", "]")


def test_saving_an_untouched_track_changes_no_byte(tmp_path):
    text = f"\ufeff# My first track\nname = 'Mine'   # so far\n{POINTS}".replace("\n", "\r\n")
    path = written(tmp_path / "a.toml", text)
    save_track(load_track(path), path)
    assert path.read_bytes() == text.encode()


def test_a_copy_of_a_saved_track_has_the_same_bytes(tmp_path):
    save_track(load_track(FIXTURES / "track.toml"), tmp_path / "a.toml")
    save_track(load_track(tmp_path / "a.toml"), tmp_path / "b.toml")
    assert (tmp_path / "a.toml").read_bytes() == (tmp_path / "b.toml").read_bytes()


def test_a_track_with_the_most_points_fits_the_limits(tmp_path):
    track = loop(points=[{"x": x, "y": 0, "left": 5, "right": 6} for x in range(MAX_POINTS)])
    save_track(track, tmp_path / "a.toml")
    assert load_track(tmp_path / "a.toml") == track


def test_a_car_needs_only_a_name(tmp_path):
    assert load_car(written(tmp_path / "a.toml", 'name = "A"')) == CarSetup(name="A")


def test_keys_and_choices_take_any_letter_case_and_names_keep_theirs(tmp_path):
    car = load_car(written(tmp_path / "a.toml", 'NAME = "RWD"\n[Drivetrain]\nLayout = "AWD"'))
    assert (car.name, car.drivetrain.layout) == ("RWD", "awd")
    text = 'Format = 1\nName = "Ice"\nPoints = [{ X = 1, Y = 2, Surface = "Ice" }]'
    expected = loop("Ice", points=[{"x": 1, "y": 2, "surface": "ice"}])
    assert load_track(written(tmp_path / "b.toml", text)) == expected


def test_choices_in_lists_and_free_tables_take_any_letter_case_too(tmp_path):
    class Shelf(Spec):
        medals: dict[str, Literal["gold"]]
        keys: dict[Literal["brake"], str]
        tips: tuple[Literal["spin"], ...]

    text = 'tips = ["Spin"]\nmedals = { Gold = "GOLD" }\nkeys = { Brake = "Brake" }'
    shelf = load_document(written(tmp_path / "a.toml", text), Shelf)
    assert shelf == Shelf(medals={"Gold": "gold"}, keys={"brake": "Brake"}, tips=["spin"])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[body]\nmass = 5", "body.mass must be a number from 300 to 4,000 kg, not 5"),
        ("[body]\nmass = nan", "body.mass must be a number from 300 to 4,000 kg, not NaN"),
        ("[body]\nmass = true", "body.mass must be a number from 300 to 4,000 kg, not true"),
        ('[body]\nmass = "900"', 'body.mass must be a number from 300 to 4,000 kg, not "900"'),
        pytest.param(f"[body]\nmass = 0x{'f' * 5000}", "not a huge number", id="huge"),
        ("[body]\nmas = 900", 'body.mas is not a known key; did you mean "mass"?'),
        ("[steering]\nlock = 40", 'steering.lock is not a known key; did you mean "lock_deg"?'),
        ("[tyres]\nradius = 0.3", 'tyres is not a known key; did you mean "tires"?'),
        ("mass = 900", "mass is not a known key; it belongs in body"),
        ("[tires]\nmax_grip = 1", "it belongs in tires.front or in tires.rear"),
        ("[body]\nmass = 900\nMass = 950", 'body.Mass is not a known key; did you mean "mass"?'),
        ("body = 3", "body must be a table, not 3"),
        ('[drivetrain]\nlayout = "4wd"', 'must be one of "rwd", "fwd", "awd", not "4wd"'),
        ("[drivetrain]\ngears = [3, 0]", "gears[2] must be a number from 0.3 to 8, not 0"),
        ("[drivetrain]\ngears = []", "gears must be a list of 1 to 10 values"),
        ("[drivetrain]\ngears = [1, 2]", "gears: each gear needs a smaller ratio"),
        ("[body]\nmass = 1,200", "line 3"),
        ("format = 99\nwings = true", "upgrade"),
        ('format = "one"', 'format must be a number from 1 to 3, not "one"'),
        pytest.param("a = " + "[" * 5000, "nested", id="nested"),
        pytest.param("a." * 5000 + "a = 1", "nested", id="dotted"),
        (POINTS, "this is a track file, not a car"),
    ],
)
def test_a_bad_car_gets_one_line_with_the_file_the_place_and_the_rule(tmp_path, text, complaint):
    path = written(tmp_path / "bad.toml", f'name = "A"\n{text}')
    with pytest.raises(SandboxError) as caught:
        load_car(path)
    (line,) = str(caught.value).splitlines()
    assert line.startswith(f"{path}: ")
    assert complaint in line


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "name is missing"),
        ('name = "A"', "points is missing"),
        ('name = "A"\npoints = [{ x = 1, y = 1 }, { x = 2 }]', "points[2].y is missing"),
        ('name = "A"\npoints = [[0, 0]]', "points[1] must be a table"),
        (f'name = "A"\nwidht = 9\n{POINTS}', 'did you mean "width"?'),
        ('name = "A"\n[body]\nmass = 900', "this is a car file, not a track"),
        (b'format = 1\nname = "Caf\xe9"', "line 2 is not UTF-8"),
        pytest.param("points = [" + "{}," * 100 + "]", "and 193 more mistakes", id="many"),
        pytest.param("points = [" + "{ x = 1, y = 1 },\n" * 300_000, "the limit is", id="long"),
        pytest.param("#" * 13_000_000, "limit of 12 MB", id="large"),
    ],
)
def test_a_bad_track_says_what_is_wrong(tmp_path, text, complaint):
    with pytest.raises(SandboxError, match=re.escape(complaint)):
        load_track(written(tmp_path / "bad.toml", text))


def test_what_would_not_open_again_is_not_saved(tmp_path):
    path = tmp_path / "a.toml"
    save_car(CarSetup(name="Good"), path)
    with pytest.raises(SandboxError, match="name must be text of 1 to 80 characters"):
        save_car(CarSetup(name="Good").model_copy(update={"name": ""}), path)
    assert load_car(path).name == "Good"


def test_a_track_is_not_saved_over_its_card(tmp_path):
    card = written(tmp_path / "a.png", (FIXTURES / "card.png").read_bytes())
    with pytest.raises(SandboxError, match=r"saved as \.toml"):
        save_track(loop(), card)
    assert card.read_bytes() == (FIXTURES / "card.png").read_bytes()
