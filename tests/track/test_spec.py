"""The limits of a track file, and what survives being stored."""

import pytest
from pydantic import ValidationError

from sandbox import load_track, save_track
from sandbox.formats.codes import from_code, share_code
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from tests.track.shapes import SHORTCUT, lot, overpass, places, rounded_box, side_road

OUTLINE = places((200, 0), (210, 0), (210, 10))
EVERYTHING = overpass(
    each={"bank_deg": 2.5},
    theme="city",
    seed=12,
    credit="© Someone",
    side_roads=[side_road(*SHORTCUT, kind="pit", counts=False, name="Pits")],
    scenery=[{"x": 5, "y": 60, "kind": "lamp", "heading_deg": 12.3456, "size": 1.5}],
    buildings=[{"points": OUTLINE, "height": 20}],
    areas=[{"points": OUTLINE, "kind": "water"}],
    zones=[{"points": OUTLINE, "edge": "left", "depth": 2, "weight": 1.5, "name": "Pier"}],
)


@pytest.mark.parametrize("spec", [EVERYTHING, lot({"x": 20, "y": 0}, stop={"x": 50, "y": 0})])
def test_every_new_field_survives_a_file_and_a_code(spec, tmp_path):
    save_track(spec, tmp_path / "a.toml")
    assert load_track(tmp_path / "a.toml") == spec == from_code(share_code(spec))


def test_what_can_be_hit_changes_the_fingerprint_and_a_credit_does_not():
    changes = {}, {"credit": "Someone"}, {"theme": "snow"}, {"theme": "snow", "seed": 1}
    bare, credited, *themed = (shape_fingerprint(rounded_box(**each)) for each in changes)
    assert bare == credited
    assert len({bare, *themed}) == 3


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"side_roads": [side_road((0, 0), (90_000, 0))] * 4}, "360,000 m in all"),
        ({"buildings": [{"points": OUTLINE * 100}] * 400}, "120,000 corners in all"),
        ({"scenery": [{"x": 0, "y": 0}] * 5001}, "at most 5000"),
        ({"gymkhana": {"start": {"x": 0, "y": 0}}}, "a gymkhana has no road"),
    ],
)
def test_too_much_is_refused(fields, message):
    with pytest.raises(ValidationError, match=message):
        rounded_box(**fields)


def test_a_road_still_needs_points():
    with pytest.raises(ValidationError, match="points"):
        TrackSpec(name="Nothing")
