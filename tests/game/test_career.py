import os
import shutil
import signal
from pathlib import Path
from typing import get_args

import pytest

from sandbox import SandboxError, load_car
from sandbox.drivers.robot.profiles import RIVALS
from sandbox.formats.validation import validate
from sandbox.game import career, medal_records
from sandbox.game.career import EVENTS, KNOCKOUT, PLAYER, QUALIFYING, STAGES, Career
from sandbox.game.match import field_of
from sandbox.game.prizes import PRIZES
from sandbox.game.school import LESSONS, record_pass
from sandbox.modes.battle import BATTLE
from sandbox.modes.catalog import modes_for
from sandbox.modes.race import RACE
from sandbox.scenery.car_bodies import color_of, rival_colors
from sandbox.vehicle.fingerprint import setup_fingerprint
from sandbox.vehicle.setup import KitName, LiveryName
from tests.formats.samples import loop
from tests.formats.test_nothing_lost import exit_code, start_python
from tests.game.driving import heavier, rookie


def test_every_event_can_be_set_up_in_a_mode_that_its_track_offers():
    assert len(EVENTS) == sum(len(stage.events) for stage in STAGES) >= 20
    drawn = Career().with_draw()
    for event in EVENTS.values():
        match = career.match_for(event, drawn, rookie())
        assert match.mode in modes_for(match.track)
        assert bool(match.rivals) == (match.mode in (BATTLE, RACE))


def test_following_the_next_event_goes_through_all_of_them_in_order():
    progress, entered = Career(), []
    while len(entered) < len(EVENTS):
        event = progress.next_event()
        assert progress.why_locked(event) is None
        entered.append(event.name)
        progress = progress.with_medal(event.name, "bronze")
    assert entered == list(EVENTS)


def test_three_lessons_passed_anywhere_open_the_club_and_no_more():
    club, regional = (stage.events[0] for stage in STAGES[1:3])
    for lesson in LESSONS[:3]:
        assert career.load_career().why_locked(club) == "Win medals in 3 Drift school events first."
        record_pass(lesson)
    assert career.load_career().why_locked(club) is None
    assert "Club" in career.load_career().why_locked(regional)


def test_every_livery_and_kit_is_the_prize_of_one_event():
    assert PRIZES.keys() <= EVENTS.keys()
    names = sorted(prize.name for prize in PRIZES.values())
    assert names == sorted(get_args(LiveryName) + get_args(KitName))


def test_the_medals_of_a_released_career_earn_their_prizes(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures/released/format-2/home/career.toml", home)
    progress = career.load_career()
    won = {prize.name for event, prize in PRIZES.items() if progress.has_prize_of(event)}
    assert won == {"pinstripe", "two-tone", "street", "honeycomb", "shards"}
    assert progress.why_locked(EVENTS["First tandem"]) is None


def test_the_last_prize_takes_the_championship():
    assert Career(medals={"Knockout": "silver"}).prize_to_win("Knockout").name == "sunburst"
    assert Career(medals={"Knockout": "gold"}).prize_to_win("Knockout") is None


def test_rivals_drive_the_players_setup_in_colors_that_stay_their_own():
    rivals = field_of(rookie(), "expert", len(RIVALS))
    assert {setup_fingerprint(each.car) for each in rivals} == {setup_fingerprint(rookie())}
    assert len({each.car.appearance.livery for each in rivals}) == len(RIVALS)
    cars = [rookie(), *(each.car for each in rivals)]
    assert rival_colors(cars) == [color_of(car) for car in cars]


def test_an_events_car_wears_the_players_livery_and_drives_as_before():
    own = PRIZES["Night tandem"].on(heavier(rookie()))
    car = career.match_for(EVENTS["Crossing sprint"], Career(), own).car
    assert (car.appearance.style, car.appearance.livery) == ("roadster", "flames")
    assert setup_fingerprint(car) == setup_fingerprint(load_car("featherweight"))


def test_a_worse_medal_never_replaces_a_better_one():
    for medal in ("bronze", "gold", "silver"):
        career.update_career(lambda now, medal=medal: now.with_medal("Club race", medal))
    assert career.load_career().medals == {"Club race": "gold"}


@pytest.mark.parametrize(("medal", "opponent"), [("gold", "Sparky"), ("bronze", "Sidewinder")])
def test_qualifying_seeds_the_bracket(medal, opponent):
    drawn = Career().with_medal(QUALIFYING.name, medal).with_draw()
    assert career.match_for(KNOCKOUT, drawn, rookie()).rivals[0].name == opponent


@pytest.mark.parametrize(("wins", "medal"), [(0, None), (1, "bronze"), (2, "silver"), (3, "gold")])
def test_the_knockout_runs_to_a_champion_and_pays_by_rounds_won(wins, medal):
    progress, won = Career().with_draw(), 0
    while progress.open_places:
        winner, loser = sorted(progress.pair(progress.open_places[0]), key=PLAYER.__ne__)
        if winner == PLAYER:
            assert progress.is_in_knockout
            winner, loser = (winner, loser) if won < wins else (loser, winner)
            won += 1
        progress = progress.with_winner(winner, loser)
        assert progress.with_winner(loser, winner) == progress
    assert (progress.medals.get(KNOCKOUT.name), progress.is_in_knockout) == (medal, False)
    assert (progress.bracket[0] == PLAYER) == (wins == 3)


@pytest.mark.parametrize("change", [lambda b: b[1:], lambda b: ("Nobody", *b[1:])])
def test_a_bracket_that_was_edited_out_of_shape_is_refused(change):
    with pytest.raises(SandboxError, match="bracket"):
        validate({"bracket": change(Career().with_draw().bracket)}, Career, "career.toml")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "saving",
    [
        "career.update_career(career.Career.with_draw)",
        "medal_records.award(loop(), career.RACE, 'gold')",
    ],
    ids=["career", "medals"],
)
def test_a_kill_in_the_middle_of_a_save_loses_no_progress(home, saving):
    career.update_career(lambda now: now.with_medal("Club race", "silver"))
    medal_records.award(loop(), RACE, "silver")
    before = {path: path.read_bytes() for path in home.glob("*.toml")}
    child = start_python(
        "from sandbox.game import career, medal_records\n"
        f"os.fsync = lambda _: os.kill(os.getpid(), 9)\n{saving}"
    )
    assert exit_code(child) == -signal.SIGKILL
    assert {path: path.read_bytes() for path in home.glob("*.toml")} == before
    assert career.load_career().medals == {"Club race": "silver"}
