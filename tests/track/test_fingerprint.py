import pytest

from sandbox.track.fingerprint import current_challenge, shape_fingerprint
from sandbox.track.spec import Challenge, Prop, Wall
from tests.track.shapes import places, rounded_box


def test_it_never_changes_because_records_and_cards_store_it():
    assert shape_fingerprint(rounded_box()) == "e00a5cfff6c68c64"


def test_words_and_curbs_do_not_count():
    words = {"name": "Other", "author": "Drift Sandbox", "description": "Fast."}
    renamed = rounded_box(each={"curbs": "both"}).model_copy(update=words)
    assert shape_fingerprint(renamed) == shape_fingerprint(rounded_box())


@pytest.mark.parametrize(
    "change",
    [
        {"radius": 20.001},
        {"width": 13.0},
        {"closed": False},
        {"runoff": "ice"},
        {"each": {"walls": "left"}},
        {"props": [Prop(x=1, y=2)]},
        {"clips": places((1, 2))},
        {"walls": [Wall(points=places((1, 2), (3, 4)))]},
    ],
)
def test_whatever_affects_driving_or_judging_counts(change):
    assert shape_fingerprint(rounded_box(**change)) != shape_fingerprint(rounded_box())


def test_a_challenge_goes_out_of_date_when_the_road_changes():
    challenge = Challenge(shape=shape_fingerprint(rounded_box()), car="Rookie", run="")
    assert current_challenge(rounded_box(challenge=challenge)) == challenge
    assert current_challenge(rounded_box(21, challenge=challenge)) is None
