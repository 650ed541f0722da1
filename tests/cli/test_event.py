import shutil

import pytest
from PIL import Image

from sandbox import load_car, load_track, save_car, save_track
from sandbox.game.run import Run
from sandbox.modes.solo import FREE_DRIFT, TIME_ATTACK
from sandbox.replay.replay_files import load_replay, save_replay
from sandbox.track.compiled import Track
from sandbox.track.layouts import course_of
from tests.cli.running import run
from tests.game.driving import drive, finish_lap, heavier, straight

STRIP = straight(30.0, name="Strip")


@pytest.fixture
def event(tmp_path):
    save_track(STRIP.spec, tmp_path / "strip.toml")

    def make(*flags, out="event.toml"):
        rules = "--car", "pro", "--mode", "time", "--assist", "light", *flags
        return run("event", tmp_path / "strip.toml", *rules, "--out", tmp_path / out)

    return make


def driven(car=None, track=STRIP, mode=TIME_ATTACK, assist="off", speed=11.0, name=""):
    lap = Run.solo(car or load_car("pro"), track, mode, assist)
    finish_lap(lap, speed)
    return lap.replay().signed(name)


def standings(folder, replays, *flags):
    for name, replay in replays.items():
        save_replay(replay, folder / f"{name}.replay")
    return run("standings", folder, "--json", *flags).json


def test_an_event_is_the_same_as_a_file_as_a_card_and_as_a_jpeg_of_that(event, tmp_path):
    assert event().status == event(out="event.png").status == 0
    track = load_track(tmp_path / "event.toml")
    assert (track.event.car, track.event.assist) == (load_car("pro"), "light")
    with Image.open(tmp_path / "event.png") as card:
        card.resize((1024, 576)).save(tmp_path / "chat.jpg", quality=70)
    assert run("import", tmp_path / "chat.jpg", "--out", tmp_path / "back.toml").status == 0
    assert load_track(tmp_path / "back.toml") == load_track(tmp_path / "event.png") == track


@pytest.mark.parametrize(
    ("flags", "out", "complaint"),
    [
        (("--mode", "judged"), "a.toml", "no clipping points"),
        (("--layout", "Club"), "a.toml", 'no layout "Club"'),
        ((), "a.jpg", ".toml track or a .png card"),
        ((), "strip.toml", "one of the inputs"),
    ],
)
def test_an_event_that_cannot_be_made_says_why(event, tmp_path, flags, out, complaint):
    status, _, err = event(*flags, out=out)
    assert (status, complaint in err) == (1, True)
    assert [load_track(path) for path in tmp_path.glob("*.*")] == [STRIP.spec]


def test_the_robot_laps_an_event_by_its_rules_unless_given_a_car(event, tmp_path):
    event("--mode", "free", "--reverse")
    file, runs = tmp_path / "event.toml", tmp_path / "runs"
    run("lap", file, "--out", runs / "own.replay")
    run("lap", file, "--car", "rookie", "--out", runs / "other.replay")
    result = standings(runs, {}, "--event", file)
    ((ranked,),) = (table["runs"] for table in result["tables"])
    assert (ranked["file"], ranked["car"], ranked["robot"]) == ("own.replay", "Pro", True)
    assert load_replay(runs / "own.replay").track.origin.reverse
    assert "Rookie" in result["refused"][0]["reason"]


def test_runs_that_break_a_rule_are_refused_with_that_rule(event, tmp_path):
    event()
    pro = load_car("pro")
    turned_up = drive(Run.solo(pro, STRIP, TIME_ATTACK), 1.5)
    turned_up.seat.set_assist("full")
    drive(turned_up, 0.2).seat.set_assist("off")
    finish_lap(turned_up)
    broken = {
        "differs from the event’s in: body": driven(heavier(pro)),
        "tire heat off": driven(pro.without_heat()),
        "assist “full”": turned_up.replay(),
        "Free drift": driven(mode=FREE_DRIFT),
        "another version": driven(track=straight(31.0, name="Strip")),
        "other direction": driven(track=Track(course_of(STRIP.spec, reverse=True))),
    }
    replays = {str(number): replay for number, replay in enumerate(broken.values())}
    replays["fair"] = driven(pro.model_copy(update={"name": "Mine"}), assist="light", name="Ada")
    result = standings(tmp_path / "runs", replays, "--event", tmp_path / "event.toml")
    ((ranked,),) = (table["runs"] for table in result["tables"])
    assert (ranked["driver"], ranked["car"], ranked["robot"]) == ("Ada", "Pro", False)
    for reason, refusal in zip(broken, result["refused"], strict=True):
        assert reason in refusal["reason"]
    assert "no event" in run("standings", tmp_path, "--event", tmp_path / "strip.toml").err


def test_a_copy_counts_once_and_a_named_driver_by_their_best(tmp_path):
    best = driven(speed=11.0, name="Ada")
    replays = {
        "a-unsigned": driven(speed=11.0),
        "ada-best": best,
        "ada-slow": driven(speed=6.0, name="ADA "),
        "nobody-1": driven(speed=7.0),
        "nobody-2": driven(speed=5.0),
    }
    save_replay(best, tmp_path / "ada-best.replay")
    shutil.copy(tmp_path / "ada-best.replay", tmp_path / "copy.replay")
    result = standings(tmp_path, replays)
    files = [each["file"] for each in result["tables"][0]["runs"]]
    assert files == ["ada-best.replay", "nobody-1.replay", "nobody-2.replay"]
    assert (len(result["tables"][0]["passed_over"]), result["refused"]) == (3, [])


def test_two_people_may_tie_but_a_run_under_another_name_is_still_a_copy(tmp_path):
    ada, later = driven(name="Ada"), Run.solo(load_car("pro"), STRIP, TIME_ATTACK)
    finish_lap(later)
    replays = {"a": ada, "b": drive(later, 1).replay().signed("Bo"), "c": ada.signed("Cy")}
    (table,) = standings(tmp_path, replays)["tables"]
    assert [each["driver"] for each in table["runs"]] == ["Ada", "Bo"]


def test_setups_that_drive_differently_never_share_a_label(tmp_path):
    pro = load_car("pro")
    posing = heavier(pro, 1400).model_copy(update={"name": "Pro (no tire heat)"})
    cars = {"stock": pro, "cold": pro.without_heat(), "heavy": heavier(pro), "posing": posing}
    replays = {name: driven(car) for name, car in cars.items()}
    (table,) = standings(tmp_path, replays | {"helped": driven(assist="full", speed=9)})["tables"]
    assert len({each["car"] for each in table["runs"]}) == 5

    (table,) = standings(tmp_path / "alone", {"heavy": replays["heavy"]})["tables"]
    assert table["runs"][0]["car"].startswith("Pro (setup ")


def test_neither_an_event_nor_its_page_names_a_street(tmp_path):
    street = {"kind": "street", "name": "Elm", "points": [{"x": 0, "y": 40}, {"x": 0, "y": 90}]}
    town = straight(30.0, name="Oak Street", real_place=True, side_roads=[street])
    save_track(town.spec, tmp_path / "town.toml")
    save_car(load_car("pro").model_copy(update={"name": "Elm racer"}), tmp_path / "car.toml")
    rules = "--car", tmp_path / "car.toml", "--mode", "time", "--name", "Meet at Elm"
    run("event", tmp_path / "town.toml", *rules, "--out", tmp_path / "event.toml")
    runs = tmp_path / "runs"
    save_replay(driven(track=town), runs / "oak-street" / "oak-street-pro.replay")
    (runs / "maple-avenue.replay").write_text("damaged")
    run("standings", runs, "--event", tmp_path / "event.toml", "--out", tmp_path / "page.html")
    sent = "".join((tmp_path / name).read_text("utf-8") for name in ("event.toml", "page.html"))
    assert "Time attack" in sent
    assert not any(word in sent.lower() for word in ("oak", "elm", "maple"))
