"""Tables, sentences and the report, from readings that are given."""

import re
from html.parser import HTMLParser

import pytest

from sandbox.core.errors import SandboxError
from sandbox.formats.specs import load_car
from sandbox.lab.comparison import Comparison, compare
from sandbox.lab.measurement import METRICS
from sandbox.lab.metric import Cell, Reading
from sandbox.lab.report.html_pages import write_report
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup
from tests.lab.setups import changed, drive, hairpin

HOSTILE = "</title><script>alert(1)</script> $\\frac{$ [/bold] {{ 7*7 }} :smile:"


def comparison_of(*changes, names="ABCDEF"):
    cars = [CarSetup(name=name) for name in names[: len(changes)]]
    readings = [dict.fromkeys(METRICS, Reading(50.0)) | change for change in changes]
    return Comparison(cars, Track(hairpin()), readings)


def test_the_sentences_give_the_largest_changes_and_leave_out_the_slight():
    other = {
        "max_drift_angle_deg": Reading(59.0),
        "braking_100_0": Reading(45.0),
        "spin_margin_deg": Reading(50.2),
    }
    assert comparison_of({}, other, {}).sentences == [
        "Against A, B holds 9.0° more angle and stops 5.0 m shorter.",
        "C measures about the same as A in every test.",
    ]


def test_a_missing_result_is_said_and_is_null_in_the_summary():
    comparison = comparison_of({}, {"transition_time": Reading(None, "cannot")})
    assert comparison.sentences == ["Unlike A, B has no result for transition."]
    assert comparison.cells(METRICS["transition_time"])[1] == Cell("cannot", False, "", 0)
    second = comparison.summary()["cars"][1]
    assert second["metrics"]["transition_time"] is None
    assert second["reasons"] == {"transition_time": "cannot"}


def test_a_difference_inside_the_noise_is_a_tie_and_goes_unsaid():
    comparison = comparison_of({"drift_score": Reading(4000.0)}, {"drift_score": Reading(4100.0)})
    second = comparison.summary()["cars"][1]
    assert "drift_score" in second["ties"]
    assert second["noise"]["drift_score"] > 100
    assert comparison.sentences == ["B measures about the same as A in every test."]


@pytest.mark.parametrize(
    ("key", "value", "change", "verdict"),
    [
        ("braking_100_0", 48.0, "-2.0 m", 1),
        ("skidpad_g", 48.0, "-2.000 g", -1),
        ("understeer_gradient_deg", 51.0, "+1.00°/g", 0),
        ("skidpad_g", 50.001, "tie", 0),
        ("drift_score", 51.0, "tie", 0),
    ],
)
def test_a_change_is_judged_the_way_its_metric_runs(key, value, change, verdict):
    cell = comparison_of({}, {key: Reading(value)}).cells(METRICS[key])[1]
    assert (cell.change, cell.verdict) == (change, verdict)


def test_names_are_told_apart_and_cannot_command_a_terminal():
    assert comparison_of({}, {}, names=["X\x1b[2J", "X\x07"]).names == ["X (A)", "X (B)"]


@pytest.mark.parametrize("count", [0, 7])
def test_one_to_six_setups_are_compared(count):
    with pytest.raises(SandboxError, match="1 to 6 setups"):
        compare([load_car("rookie")] * count, hairpin())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_the_report_is_whole_and_self_contained_and_names_stay_text(tmp_path):
    cars = [load_car("rookie"), changed("rookie", mass=3600.0).model_copy(update={"name": HOSTILE})]
    track = hairpin().model_copy(update={"name": HOSTILE})
    others = dict.fromkeys(METRICS, Reading(None, "a reason"))
    readings = [others | {"lap_time": drive(car, "lap_time", track)} for car in cars]
    comparison = Comparison(cars, Track(track), readings)
    write_report(comparison, tmp_path / "report.html")

    html = (tmp_path / "report.html").read_text("utf-8")
    page = Page(html)
    assert "script" not in page.tags
    assert page.tags.count("svg") >= 2
    assert all(link.startswith("#") for link in page.links + re.findall(r"url\((.*?)\)", html))
    lap_time = comparison.cells(METRICS["lap_time"])[1].text
    shown = HOSTILE, lap_time, "a reason", "3,600 kg", "Time gap (s)", "Rear left slip (°)"
    assert {*shown, *comparison.sentences} <= set(page.texts)
    assert "slower" in comparison.sentences[0]
