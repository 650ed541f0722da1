from random import Random

import pytest
from pydantic import PositiveFloat

from sandbox.app.settings import Settings
from sandbox.core.schema import Spec
from sandbox.formats.documents import KeptFile, load_document, take_notices
from sandbox.game.career import Career
from tests.formats.samples import FIXTURES, written

SETTINGS = """\
# my settings
format = 3
volume = 0.25
speed_unit = "mph"
learned_tips = [
    "drift",
    "spin",
]

[keys]
throttle = ["I", "O"]
brake = ["K"]
"""
RECORDS = """\
[bests.aa-11]
time = 31.5

[bests.bb-22]
time = 42.5
score = 900.0
"""


class Best(Spec):
    time: PositiveFloat | None = None
    score: float | None = None


class Records(Spec):
    bests: dict[str, Best] = {}  # noqa: RUF012 (pydantic copies it)


def loaded(home, text, model=Settings):
    written(home / "kept.toml", text)
    take_notices()
    return KeptFile("kept.toml", model).load()


@pytest.mark.parametrize("stray", ["oops", "<<<<<<< HEAD", "= 3", "[[[", 'a = "', "x = [1", "\0"])
def test_a_stray_line_anywhere_costs_nothing(home, stray):
    whole, lines = loaded(home, SETTINGS), SETTINGS.splitlines()
    for at in range(len(lines) + 1):
        assert loaded(home, "\n".join([*lines[:at], stray, *lines[at:]])) == whole, at
        assert len(take_notices()) == 1


@pytest.mark.parametrize(
    ("good", "bad", "left", "named"),
    [
        ("volume = 0.25", "volume = 25", "", "volume"),
        ("volume = 0.25", "volume = 0,25", "", "volume"),
        ("volume = 0.25", "volume = 0.25\nvolume = 1", "volume = 0.25", "volume"),
        ("volume = 0.25", "volumme = 0.25", "", "volumme"),
        ('speed_unit = "mph"', "speed_unit = mph", "", "speed_unit"),
        ("format = 3", 'format = "three"', "format = 3", "format"),
        ('"spin"', '"spun"', "", "learned_tips[2]"),
        ('"O"]', '"Nope"]', "]", "keys.throttle[2]"),
        ('brake = ["K"]', 'brake = ["Nope"]', "", "keys.brake"),
        ('brake = ["K"]', 'break = ["K"]', "", "keys.break"),
        ("[keys]", "[keys", "[keys]", "[keys"),
    ],
)
def test_a_bad_value_costs_that_value_alone(home, good, bad, left, named):
    expected = loaded(home, SETTINGS.replace(good, left).replace("    ,\n", ""))
    assert take_notices() == []
    damaged = SETTINGS.replace(good, bad)
    assert loaded(home, damaged) == expected
    (notice,) = take_notices()
    assert named in notice
    assert (home / "kept-damaged.toml").read_text() == damaged
    assert (home / "kept.toml").read_text().startswith("# my settings\n")
    assert (KeptFile("kept.toml", Settings).load(), take_notices()) == (expected, [])


def test_a_bad_record_leaves_the_others_and_a_broken_heading_gives_its_values_to_no_other(home):
    bests = loaded(home, RECORDS.replace("42.5", "-1"), Records).bests
    assert (bests["aa-11"].time, bests["bb-22"].time, bests["bb-22"].score) == (31.5, None, 900)
    bests = loaded(home, RECORDS.replace("[bests.bb-22]", "[bests bb 22"), Records).bests
    assert (list(bests), bests["aa-11"].score) == (["aa-11"], None)


def test_a_career_with_an_impossible_knockout_keeps_its_medals(home):
    career = loaded(home, 'bracket = ["Nobody"]\n[medals]\nqualifying = "gold"', Career)
    assert (career.medals, career.bracket) == ({"qualifying": "gold"}, ())


def test_no_damage_stops_a_kept_file_from_loading(home):
    random, kept = Random(2), 0
    for _ in range(150):
        data = bytearray((FIXTURES / "settings.toml").read_bytes())
        for _ in range(3):
            at = random.randrange(len(data))
            data[at : at + 2] = random.choice(
                [b"", b"\n[", b"\xff", b"=", b'"', b"]]\n", b"\n[[a."]
            )
        kept += loaded(home, bytes(data)) != Settings()
        (home / "kept-damaged.toml").unlink(missing_ok=True)
    assert kept > 130


@pytest.mark.parametrize("rubbish", [b"\xff\xfe\x00\x01\x02\n", bytes(500)], ids=["bytes", "zeros"])
def test_a_line_that_is_no_text_costs_nothing(home, rubbish):
    assert loaded(home, SETTINGS.encode() + rubbish) == loaded(home, SETTINGS)


@pytest.mark.parametrize(("good", "bad"), [("\n", "\r"), ("my settings", "my \0 settings")])
def test_damage_in_a_comment_is_mended_for_good(home, good, bad):
    whole = loaded(home, SETTINGS)
    assert loaded(home, SETTINGS.replace(good, bad)) == whole
    assert load_document(home / "kept.toml", Settings) == whole
