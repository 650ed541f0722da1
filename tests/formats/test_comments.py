import pytest

from sandbox import TrackSpec, load_car, load_track, save_car, save_track
from sandbox.formats.comments import comments_in
from sandbox.formats.library import TRACKS
from tests.formats.samples import written

TRACK = """\
# Drawn from memory
format = 3
name = "Yard #2"  # not the first
Width = 14  # wide enough for two

points = [
    { x = 0, y = 0 },  # the start
    # the fast part
    { x = 80, y = 0, radius = 20 },  # hairpin
    { x = 80, y = 60 },
    { x = 0, y = 60 },  # by the shed
]

[[walls]]  # the fence
points = [{ x = -20, y = -20 }, { x = 100, y = -20 }]
"""


def saved_with(path, change):
    fields = load_track(path).model_dump()
    changed = TrackSpec(**fields | change(fields))
    save_track(changed, path)
    assert load_track(path) == changed
    return path.read_bytes().decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_changed_value_changes(tmp_path, newline):
    text = TRACK.replace("\n", newline)
    path = written(tmp_path / "yard.toml", text)
    assert saved_with(path, lambda _: {"width": 15.5}) == text.replace("= 14", "= 15.5")


def test_comments_stay_with_their_points(tmp_path):
    def change(fields):
        start, hairpin, corner, shed = fields["points"]
        return {"points": [start, hairpin | {"x": 90.0}, corner, {"x": 40.0, "y": 70.0}, shed]}

    text = saved_with(written(tmp_path / "yard.toml", TRACK), change)
    assert "{ x = 90.0, y = 0, radius = 20 },  # hairpin\n" in text
    assert "    { x = 40.0, y = 70.0 },\n    { x = 0, y = 60 },  # by the shed\n" in text


@pytest.mark.parametrize(
    "change",
    [
        lambda old: {"points": old["points"][:1] + old["points"][2:]},
        lambda old: {"points": old["points"][::-1], "closed": False},
        lambda old: {"points": [point | {"radius": None} for point in old["points"]]},
        lambda old: {"points": [point | {"walls": "both"} for point in old["points"]]},
        lambda old: {"walls": (), "width": 12.0},
        lambda old: {"walls": old["walls"] * 2, "props": [{"x": 1.0, "y": 2.0}]},
        lambda old: {"zones": old["walls"], "author": "A # B"},
    ],
)
def test_no_edit_loses_a_comment(tmp_path, change):
    text = saved_with(written(tmp_path / "yard.toml", TRACK), change)
    assert sorted(comments_in(text)) == sorted(comments_in(TRACK))
    assert text.startswith("# Drawn from memory\n")


def test_a_setup_keeps_its_comments(tmp_path):
    path = written(tmp_path / "car.toml", 'name = "Mine"\n\n[body]\nmass = 950  # weighed in May\n')
    car = load_car(path)
    body = car.body.model_copy(update={"mass": 990.0, "cg_height": 0.4})
    car = car.model_copy(update={"body": body, "brakes": load_car("rally").brakes})
    save_car(car, path)
    assert load_car(path) == car
    assert "mass = 990.0  # weighed in May\n" in path.read_text()


def test_a_file_too_long_to_edit_keeps_its_comments_around_a_fresh_layout(tmp_path):
    points = [{"x": float(x), "y": 0.0} for x in range(5000)]
    text = saved_with(written(tmp_path / "yard.toml", TRACK), lambda _: {"points": points})
    assert text.startswith("# Drawn from memory\nformat = 3\n")
    assert "    { x = 0.0, y = 0.0 },  # the start\n" in text
    assert "[[walls]]  # the fence\n" in text


def test_an_older_file_is_saved_in_the_current_format(tmp_path):
    path = written(tmp_path / "yard.toml", TRACK.replace("format = 3", "format = 1"))
    text = saved_with(path, lambda _: {"theme": "forest"})
    assert ("format = 3\n" in text, "},  # hairpin" in text) == (True, True)


def comment_by(text, x, y):
    return next(line for line in text.splitlines() if f"x = {x}, y = {y}" in line).partition("# ")[
        2
    ]


@pytest.mark.parametrize("dragged", [0, 5])
def test_comments_follow_their_points_when_the_track_is_reversed(tmp_path, dragged):
    def change(old):
        start, hairpin, corner, shed = old["points"]
        return {"points": [start, shed | {"y": 60.0 + dragged}, corner, hairpin]}

    text = saved_with(written(tmp_path / "yard.toml", TRACK), change)
    assert comment_by(text, 0.0, 0.0) == "the start"
    assert comment_by(text, 0.0, 60.0 + dragged) == "by the shed"
    assert comment_by(text, 80.0, 60.0) == ""
    assert "    # the fast part\n    { x = 80.0, y = 0.0, radius = 20.0 },  # hairpin\n" in text
    for line in ('"Yard #2"  # not the first', "14.0  # wide enough", "[[walls]]  # the fence"):
        assert line in text


def test_comments_follow_points_that_were_typed_as_tables(tmp_path):
    typed = (
        'name = "A"\n\n# gate\n[[points]]\nx = 0\ny = 0\n\n'
        "[[points]]\nx = 80  # measured\ny = 0\n\n# oak\n[[points]]\nx = 80\ny = 60\n"
    )
    path = written(tmp_path / "a.toml", typed)
    text = saved_with(path, lambda old: {"points": old["points"][::-1]})
    assert text.endswith(
        "points = [\n    # oak\n    { x = 80.0, y = 60.0 },\n"
        "    { x = 80.0, y = 0.0 },  # measured\n"
        "    # gate\n    { x = 0.0, y = 0.0 },\n]\n"
    )


def test_a_copy_has_the_comments_of_its_original_and_not_of_what_it_replaces(tmp_path):
    original = written(tmp_path / "yard.toml", TRACK)
    other = written(tmp_path / "other.toml", '# another\nname = "B"\npoints = []')
    TRACKS.save(load_track(original), other, comments_from=original)
    assert other.read_text() == TRACK
    assert TRACKS.add(load_track(original), comments_from=original).read_text() == TRACK
