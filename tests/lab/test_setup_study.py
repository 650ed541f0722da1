"""Real laps grouped by setup, in Python and by the `compare` command."""

import json
import os

import numpy as np
import pytest
from click.testing import CliRunner

from sandbox.cli.lab_commands import compare
from sandbox.core.controls import Controls
from sandbox.game.run import Run
from sandbox.lab.recorded_runs import RecordedRun
from sandbox.lab.setup_corners import CornerStudy, sketch_laps
from sandbox.lab.setup_study import study_of
from sandbox.modes.solo import FREE_DRIFT, TIME_ATTACK
from sandbox.race.events import Lap, Spun
from sandbox.replay.replay_files import load_replay, save_replay
from tests.game.driving import drive, finish_lap, heavier, ring, rookie, straight, with_car
from tests.lab.setups import flying_lap
from tests.lab.test_recorded_runs import RELEASED

HEAVY = heavier(rookie()).model_copy(update={"name": "Heavy"})


def study(*replays):
    runs = [RecordedRun.best_of("A run", replay) for replay in replays]
    return study_of(runs, like=runs)


def command(*arguments):
    return CliRunner().invoke(compare, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def claiming():
    """Makes a replay that claims laps with these results, which is all that a verdict reads."""
    replay = flying_lap(straight(30)).replay()

    def make(setup, *results, mode=TIME_ATTACK, void=None, **changes):
        laps = (Lap(100.0 * n, each, (), each, void=void) for n, each in enumerate(results))
        return with_car(
            replay.model_copy(update={"mode": mode}), setup=setup, laps=tuple(laps), **changes
        )

    return make


def test_two_close_laps_of_each_name_no_winner(claiming):
    found = study(claiming(rookie(), 8.58, 8.84), claiming(HEAVY, 8.51, 8.73))
    summary = found.summary()
    assert summary["verdict"] is None
    assert [(s["name"], s["laps"]) for s in summary["setups"]] == [("Rookie", 2), ("Heavy", 2)]
    assert [s["median"] for s in summary["setups"]] == pytest.approx([8.71, 8.62])
    assert [s["spread"] for s in summary["setups"]] == pytest.approx([0.13, 0.11])
    assert summary["more_laps"] >= 50
    assert found.headline == "Too close to tell"
    assert f"about {summary['more_laps']} more laps" in found.sentences[0]


@pytest.mark.parametrize(("mode", "winner"), [(TIME_ATTACK, "Rookie"), (FREE_DRIFT, "Heavy")])
def test_the_mode_says_whether_more_is_better(claiming, mode, winner):
    low = claiming(rookie(), 30.2, 30.0, 30.3, 30.1, 29.9, mode=mode)
    high = claiming(HEAVY, 35.1, 35.3, 34.9, 35.0, 35.2, mode=mode)
    assert study(low, high).summary()["verdict"] == winner


def test_only_laps_that_differ_in_their_setup_alone_are_weighed(claiming):
    found = study(
        claiming(rookie(), 30.0, 31.0),
        claiming(rookie(), 30.0),
        claiming(rookie().model_copy(update={"name": "Renamed"}), 32.0),
        claiming(rookie(), 5.0, void="cut a corner"),
        claiming(rookie(), 20.0, is_rival=True),
        claiming(rookie(), 21.0, name="Ann"),
        claiming(rookie(), 22.0, mode=FREE_DRIFT),
        claiming(rookie(), 23.0, assist="full"),
    )
    assert found.names == ["Rookie (assist off)", "Rookie (assist full)"]
    assert (found.groups[0].count_text, found.scatters[0].median) == ("3 laps and 1 void", 31.0)
    assert found.notes == [
        "Left out: 1 lap by a robot, 1 lap under another name, 1 lap in another mode."
    ]


def test_a_lap_in_two_setups_counts_for_neither():
    run = drive(flying_lap(ring(12.0), 9.0), 1)
    run.seat.set_setup(HEAVY)
    finish_lap(run, 9.0), finish_lap(run, 9.0)
    found = study(run.replay())
    assert [len(group.laps) for group in found.groups] == [1, 1]
    assert "1 lap rewound or changed" in found.notes[0]
    assert "at least 4 more laps" in found.sentences[0]


def test_a_spin_is_counted_for_its_setup():
    track = straight(70, width=40.0)
    run = Run.solo(rookie(), track, TIME_ATTACK, speed=22.0)
    drive(drive(run, 0.6), 2.0, Controls(steer=1.0, handbrake=1.0))
    assert Spun() in run.seat.take_events()
    drive(run, 1.0, Controls(brake=1.0)).seat.reset()
    finish_lap(run)
    found = study(flying_lap(track, car=HEAVY).replay(), run.replay())
    assert CornerStudy(found, sketch_laps(found.laps)).rows[0].spins == [0, 1]


@pytest.mark.parametrize("mode", ["time", "free", "judged"])
def test_the_corners_are_in_the_modes_own_measure(mode):
    found = study(load_replay(next(RELEASED.glob(f"bests/*-{mode}.replay"))))
    (sketch,) = sketch_laps(found.laps)
    whole, *corners = (row.scatters[0].median for row in CornerStudy(found, [sketch]).rows)
    expected = sum(marks for _, marks in sketch.targets) if mode == "judged" else whole
    assert 0 < sum(corners) == pytest.approx(expected)


def test_the_command_weighs_more_replays_than_it_shows(tmp_path):
    files, times, track = [], {"Rookie": [], "Heavy": []}, straight(30)
    for number, speed in enumerate((12.0, 9.1, 8.9, 12.1, 11.9, 9.0, 9.2, 12.2)):
        car, path = rookie() if speed > 10 else HEAVY, tmp_path / f"{speed:04}.replay"
        run = flying_lap(track, speed, car)
        save_replay(run.replay(), path)
        os.utime(path, (number, number))
        files.append(path)
        times[car.name].append(run.seat.laps[0].time)
    result = json.loads(command(*sorted(files), "--json", "--out", tmp_path / "page.html"))
    assert (result["verdict"], len(result["cars"])) == ("Rookie", 6)
    assert {s["name"]: (s["laps"], s["median"]) for s in result["setups"]} == {
        name: (4, np.median(laps)) for name, laps in times.items()
    }
    assert "“Rookie” is better" in (tmp_path / "page.html").read_text("utf-8")

    few = command(*files[:4], "--out", tmp_path / "few.html")
    for text in few, (tmp_path / "few.html").read_text("utf-8"):
        assert "Too few laps to tell" in text
        for claim in "is better.", " s faster", " s slower", "won", str(tmp_path):
            assert claim not in text
