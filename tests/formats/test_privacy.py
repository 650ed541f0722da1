import base64
import re
import shutil
from dataclasses import replace

import pytest

from sandbox import CarSetup, load_car, load_track, save_track
from sandbox.cards.face import draw_card
from sandbox.formats.codes import share_code
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.privacy import for_sending, real_place_notice
from sandbox.game.challenge import attach, challenge_replay
from sandbox.game.records import key_of
from sandbox.game.robot_lap import robot_lap
from sandbox.replay.encoding import encode
from sandbox.replay.replay_files import load_replay
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.layouts import course_of
from sandbox.track.spec import venue_of
from tests.cli.running import run
from tests.formats.samples import loop, town_map, written

CREDIT = "© OpenStreetMap contributors, openstreetmap.org/copyright"
BROADWAY = {"kind": "street", "name": "Broadway", "points": [{"x": 0, "y": 0}, {"x": 0, "y": -50}]}


def town(name="Home", **fields):
    """As the releases imported one."""
    return loop(name, **{"credit": CREDIT, "side_roads": [BROADWAY]} | fields)


@pytest.mark.parametrize(
    "name",
    [
        "Broadway", "broadway sprint", "Quince Street", "12 Quince St", "West 5th Avenue",
        "Rue de la Paix", "Hauptstraße", "Kalverstraat", "Via Roma", "Тверская улица",
        "48.30012 11.70034", "planet 11.70,48.30 11.72,48.31", "48°18'01\"N 11°42'02\"E",
        r"C:\Users\Ann\map.osm",
    ],
)  # fmt: skip
def test_a_name_that_says_where_is_replaced(name):
    sent = load_track(share_code(town(name)))
    assert sent.name.startswith("Somewhere ")
    assert sent.name in real_place_notice(town(name))
    assert for_sending(sent) == sent


@pytest.mark.parametrize("name", ["Home", "Monaco", "My Town", "Sunday 2.0", "The long way home"])
def test_any_other_name_stays(name):
    assert for_sending(town(name)).name == name


def test_a_circuit_keeps_a_name_that_only_sounds_like_a_street():
    assert for_sending(town("Road America Drive", theme="circuit")).name == "Road America Drive"


def test_only_the_telling_words_go_and_the_track_drives_the_same():
    zones = [{"name": name, "points": BROADWAY["points"]} for name in ("Broadway wall", "Last")]
    words = "Past Broadway, at 48.3001, 11.7003. Traced from /home/ann/My Maps/a.png in May."
    original = town(description=words, zones=zones, author="Ann")
    sent = for_sending(original)
    assert sent.description == "Past …, at …. Traced from … in May."
    assert [each.name for each in (*sent.side_roads, *sent.zones)] == ["", "", "Last"]
    assert (sent.credit, sent.author) == (CREDIT, "Ann")
    assert shape_fingerprint(sent) == shape_fingerprint(original)


def test_what_is_no_real_place_is_sent_whole_but_for_paths():
    words = "Oak Street, 120 km/h and/or 1.25, 2.50 s; see https://example.org/a/b.html"
    drawn = town("Oak Street", credit="", description=words)
    for value in (drawn, *(entry.value for entry in [*TRACKS.entries(), *CARS.entries()])):
        assert for_sending(value) == value
    assert real_place_notice(drawn) is None
    car = CarSetup(name="Mine", description=r"Fitted to C:\Users\Ann Lee\log 2.csv at dusk")
    assert load_car(share_code(car)).description == "Fitted to … at dusk"


def test_a_cards_picture_shows_no_more_than_its_data():
    original = town("Quince Street", description="By Broadway")
    assert draw_card(original) == draw_card(for_sending(original), keep_names=True)


def test_share_says_once_that_a_place_can_be_recognized_and_leaves_the_file_alone(tmp_path):
    track, card = tmp_path / "quince-street.toml", tmp_path / "card.png"
    run("import", written(tmp_path / "map.osm", town_map()), "--out", track)
    assert run("share", track, "--out", card).err.count("recognized") == 1
    _, code, err = run("share", track, "--code")
    assert err.count("recognized") == 1
    for sent in (load_track(card), load_track(code)):
        assert not {"Quince", "Medlar"} & set(sent.model_dump_json().replace('"', " ").split())
        assert "OpenStreetMap" in sent.credit
    assert "Medlar Avenue" in track.read_text()
    assert load_track(run("share", track, "--code", "--keep-names").out) == load_track(track)
    assert run("share", "harbor-loop", "--code").err == ""


def test_a_page_of_two_replays_of_one_name_holds_no_path_and_no_street(tmp_path):
    road = [{"x": 0, "y": 0}, {"x": 60, "y": 0}]
    save_track(town("Quince Street", closed=False, points=road), tmp_path / "a.toml")
    replays = [tmp_path / folder / "lap.replay" for folder in ("annika", "bertil")]
    for replay in replays:
        run("lap", tmp_path / "a.toml", "--out", replay)
    replays.append(shutil.copy(replays[0], tmp_path / "quince-street-rookie.replay"))
    assert run("compare", *replays, "--out", tmp_path / "a.html").status == 0
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "lap.replay (2)" in page
    assert not [word for word in ("annika", "bertil", tmp_path.name, "uince") if word in page]


def test_a_replay_of_a_town_names_no_street_yet_verifies_and_matches_its_track(tmp_path):
    original = town("Quince Street", closed=False, points=[{"x": 0, "y": 0}, {"x": 60, "y": 0}])
    save_track(original, tmp_path / "a.toml")
    run("lap", tmp_path / "a.toml", "--out", tmp_path / "a.replay")
    assert run("replay", tmp_path / "a.replay", "--verify").status == 0
    replay = load_replay(tmp_path / "a.replay")
    assert not re.search("Quince|Broadway", repr(replay))
    assert replay.track.credit == CREDIT
    assert key_of(replay.track, replay.car) == key_of(original, load_car("rookie"))


def test_a_run_that_an_earlier_version_attached_names_no_street(tmp_path):
    original = town(closed=False, points=[{"x": 0, "y": 0}, {"x": 60, "y": 0}])
    replay = robot_lap(load_car("rookie"), Track(original), "grip", record=True).replay
    (car,), (lap,) = replay.cars, replay.laps
    car = car.model_copy(update={"laps": (replace(lap, void="took Broadway"), lap)})
    # With no credit, the run is encoded as it is.
    unknown = original.model_copy(update={"credit": ""})
    whole = encode(replay.model_copy(update={"cars": (car,), "track": unknown}), with_track=False)
    as_then = {"ghost": None, "run": base64.b64encode(whole).decode()}
    challenge = attach(original, replay).challenge.model_copy(update=as_then)
    attached = original.model_copy(update={"challenge": challenge})
    assert challenge_replay(attached).laps[0].void == "took Broadway"
    save_track(attached, tmp_path / "a.toml")
    sent = load_track(run("share", tmp_path / "a.toml", "--code").out)
    assert (sent.challenge.run, [lap.void for lap in challenge_replay(sent).laps]) == ("", [None])


def test_a_gps_trace_is_a_real_place_too(tmp_path):
    fixes = "".join(f'<trkpt lat="{48.3 + n / 5000}" lon="11.7"/>' for n in range(20))
    gpx = f'<gpx version="1.1"><trk><trkseg>{fixes}</trkseg></trk></gpx>'
    run("import", written(tmp_path / "12 Quince Street.gpx", gpx), "--out", tmp_path / "a.toml")
    _, code, err = run("share", tmp_path / "a.toml", "--code")
    assert "recognized" in err
    assert not re.search(r"Quince|48\.3\d{2}", repr(load_track(code)))


@pytest.mark.parametrize("layout", [None, "Broadway loop"])
def test_a_layout_or_a_reversed_course_names_no_street(layout):
    zones = [{"name": "Broadway wall", "points": BROADWAY["points"]}]
    via = [point.model_dump(include={"x", "y"}) for point in loop().points]
    layouts = [{"name": "Broadway loop", "via": via, "zones": zones}]
    venue = town("Quince Street", layouts=layouts, zones=zones, layout_name="Up Broadway")
    course = course_of(venue, layout, reverse=True)
    sent = for_sending(course)
    assert not re.search("Quince|Broadway", repr(sent))
    assert shape_fingerprint(sent) == shape_fingerprint(course)
    assert venue_of(sent) == for_sending(venue)


@pytest.mark.parametrize("name", ["Maple Grove 14", "ul. Długa 5", "home"])
def test_a_name_that_came_from_a_trace_s_file_is_not_sent(tmp_path, name):
    fixes = "".join(f'<trkpt lat="{50 + n / 5000}" lon="{8 + n * n / 2e5}"/>' for n in range(30))
    (source := tmp_path / f"{name}.gpx").write_text(
        f"<gpx><trk><trkseg>{fixes}</trkseg></trk></gpx>"
    )
    assert run("import", source, "--out", tmp_path / "t.toml").status == 0
    track = load_track(tmp_path / "t.toml")
    for course in (track, course_of(track, None, reverse=True)):
        assert (
            track.name.casefold() not in load_track(share_code(course)).model_dump_json().casefold()
        )
    chosen = track.model_copy(update={"name": "Club Night"})
    assert load_track(share_code(chosen)).name == "Club Night"
