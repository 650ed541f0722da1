"""The shortest way from a plain drive to each screen and dialog, for the monkey."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from sandbox import TICK_RATE, Controls, load_car
from sandbox.app import navigation, sharing
from sandbox.app.garage import figure_forms
from sandbox.app.menus.wheel_screen import WheelScreen, open_wheel_screen
from sandbox.app.menus.wheel_wizard import MotorTest
from sandbox.editor.document import Document
from sandbox.formats.library import CARS, TRACKS
from sandbox.game.match import Match, field_of
from sandbox.game.run import CarEntry, Run
from sandbox.game.school import LESSONS
from sandbox.game.sending import with_event
from sandbox.modes.battle import BATTLE
from sandbox.modes.race import RACE
from sandbox.modes.solo import FREE_DRIFT, TIME_ATTACK
from sandbox.replay.replay_files import replay_folder, save_replay
from sandbox.track.event import ClubEvent
from tests.app.input.rig import Rig
from tests.formats.samples import venue
from tests.game.driving import heavier, lapped, ring, rookie, straight
from tests.importers.sources import as_kml, winding_road

STRIP = straight(14.0, name="Strip")


@cache
def club_night():
    return with_event(STRIP.spec, ClubEvent(name="Friday", mode="time", car=rookie()))


@cache
def a_lap():
    return lapped(STRIP).replay().signed("Ada")


def opening(name):
    return lambda game: navigation.go_to(game.app, name)


def then_keys(entrance, *chords):
    def enter(game):
        entrance(game)
        game.tap(*chords)

    return enter


def pass_time(game, seconds, until=lambda: False):
    """In long frames, which cost less than many short ones."""
    screen = game.app.top
    for _ in range(round(seconds / 0.25)):
        if game.app.top is not screen or until():
            break
        screen.update(0.25)


# Driving


def see_results(game):
    game.app.top.update(1 / 60)
    game.app.top.drive.show_results()


def ask_why_after_a_spin(game):
    run = Run.solo(load_car("rookie"), ring(40.0, width=60.0), FREE_DRIFT, "off")
    for tick in range(6 * TICK_RATE):
        run.step(Controls(steer=tick > 2.5 * TICK_RATE, throttle=1))
    drive = game.app.top.drive
    drive.run, drive.players[0].seat = run, run.seat
    game.app.top.on_action("why")


def take_lesson(index, game):
    navigation.play(game.app, LESSONS[index].match())


def see_lesson_results(game):
    take_lesson(0, game)
    see_results(game)


def start_contest(kind, game, players=1, **more):
    """Past its countdown."""
    car = game.app.car
    rivals = field_of(car, "novice", 2 - players if kind == BATTLE else 2)
    second = car if players == 2 else None
    navigation.play(game.app, Match(ring(25.0).spec, kind, None, second, rivals, 1, **more))
    pass_time(game, 3.25)


def see_contest_results(kind, game):
    start_contest(kind, game)
    game.app.top.drive.show_results()


def win(game):
    """Two players race, so one of them does."""
    navigation.play(game.app, Match(straight(60.0).spec, RACE, rookie(), rookie(), laps=1))
    drive = game.app.top.drive
    for player in drive.players:
        player.seat.hand_over()
    pass_time(game, 20, until=lambda: drive.is_celebrating)
    assert drive.is_celebrating


def start_guided_session(game, is_blind=True):
    pair = CarEntry(rookie(), name="A"), CarEntry(heavier(rookie()), name="B")
    match = Match(STRIP.spec, TIME_ATTACK, rookie(), alternatives=pair)
    navigation.play(game.app, replace(match, is_blind=is_blind))
    game.press("up")
    pass_time(game, 4)


def see_guided_results(game):
    start_guided_session(game, is_blind=False)
    pass_time(game, 14)
    game.release("up")
    if navigation.find(game.app, "guided results") is None:
        game.app.top.drive.show_results()


def set_up_a_wheel(game):
    Rig(game)
    open_wheel_screen(game.app)


def try_a_wheel(game):
    Rig(game).set_up()
    game.app.push(WheelScreen(game.app))
    game.app.push(MotorTest(game.app))


# Watching and keeping


def watch_a_run(game):
    navigation.push(game.app, "viewer", a_lap())


def browse(name, game):
    """With something of the player's own on each shelf."""
    TRACKS.add(venue())
    CARS.add(heavier(rookie()))
    save_replay(a_lap(), replay_folder() / "pinned" / "lap.replay")
    navigation.go_to(game.app, name)


def compare_my_laps(game):
    save_replay(a_lap(), replay_folder() / "recent" / "lap.replay")
    game.app.choose_track(STRIP.spec, None)
    navigation.drive(game.app)
    navigation.go_to(game.app, "analysis")


# Events


def make_an_event(game):
    sharing.make_event(game.app, venue())


def drive_an_event(game):
    game.app.choose_track(club_night(), TRACKS.add(club_night()))
    navigation.drive(game.app)


def see_standings(game):
    drive_an_event(game)
    save_replay(a_lap(), Path("runs/ada.replay"))
    game.drop(Path("runs").absolute())
    game.until(lambda: game.sees("Ada"))


def be_asked_for_a_name(game):
    game.app.try_settings(player_name=None)
    sharing.with_name(game.app, lambda name: None)


# Building


def edit_a_venue(game):
    """Whatever was being edited is dropped, with no question."""
    editor = navigation.editor(game.app)
    game.app.show(editor)
    editor.editor.open(Document(venue()))
    game.run()


def import_a_drawing(game):
    drawing = Path("ring.svg")
    drawing.write_text('<svg xmlns="http://www.w3.org/2000/svg"><circle r="40"/></svg>')
    game.drop(drawing.absolute())


def fetch_heights(game):
    (road := Path("road.kml")).write_text(as_kml(winding_road(400, 15)))
    game.drop(road.absolute())
    game.until(lambda: game.app.top.result)
    game.scroll("Flat, without heights", -30)
    game.click("Fetch heights from")


def add_my_own_car(game):
    navigation.go_to(game.app, "garage")
    figure_forms.ask_for_car(game.app)


ENTRANCES = [
    lambda game: None,
    *map(opening, ("title", "daily", "school", "career", "settings", "help", "garage", "compare")),
    lambda game: game.app.top.on_back(),
    see_results,
    ask_why_after_a_spin,
    *(partial(take_lesson, index) for index in (-3, -2, -1)),
    see_lesson_results,
    partial(start_contest, BATTLE, players=2),
    partial(start_contest, BATTLE, is_practice=True, chases_first=True),
    partial(start_contest, RACE),
    partial(see_contest_results, BATTLE),
    partial(see_contest_results, RACE),
    win,
    start_guided_session,
    see_guided_results,
    set_up_a_wheel,
    try_a_wheel,
    watch_a_run,
    then_keys(watch_a_run, "j", "j", "j", "u", "p"),
    then_keys(watch_a_run, "m", "enter"),
    partial(browse, "picker"),
    partial(browse, "replays"),
    compare_my_laps,
    make_an_event,
    drive_an_event,
    see_standings,
    be_asked_for_a_name,
    lambda game: navigation.edit(game.app),
    edit_a_venue,
    then_keys(edit_a_venue, "4"),
    then_keys(edit_a_venue, "shift+d"),
    import_a_drawing,
    fetch_heights,
    add_my_own_car,
]
