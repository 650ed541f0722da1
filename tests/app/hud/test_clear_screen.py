"""The default instruments, over the default camera."""

import numpy as np
import pytest

from sandbox import load_car
from sandbox.app import navigation
from sandbox.core import palette
from sandbox.game.match import Match, field_of
from sandbox.modes.battle import BATTLE
from sandbox.modes.race import RACE
from sandbox.modes.solo import FREE_DRIFT, JUDGED_RUN, TIME_ATTACK
from tests.app.harness import SIZES
from tests.app.play.driving import drive, lot, start_drift, track_of
from tests.game.driving import ring
from tests.render.looking import pixels_of

RING = ring(40.0, width=14.0, clips=[{"x": 0.0, "y": 35.0}]).spec


def under_way(game, mode, players=1):
    car = load_car("rookie")
    rivals = field_of(car, "expert", {RACE: 8 - players, BATTLE: 2 - players}.get(mode, 0))
    navigation.play(game.app, Match(RING, mode, car, car if players == 2 else None, rivals))
    screen = game.app.top
    screen.scene.waits = True
    for player in screen.drive.players:
        player.seat.hand_over()
    game.run(9 + screen.drive.start_countdown)
    return screen


def covered(game):
    """The pixels that differ when the instruments are turned off."""
    shown = np.array(game.screenshot(), int)
    game.app.try_settings(hud="none")
    bare = np.array(game.screenshot(), int)
    game.app.try_settings(hud="slim")
    return np.abs(shown - bare).max(axis=2) > 0


@pytest.mark.parametrize(
    ("mode", "players"),
    [(FREE_DRIFT, 1), (JUDGED_RUN, 1), (RACE, 1), (BATTLE, 2), (RACE, 2)],
    ids=str,
)
@pytest.mark.parametrize("size", SIZES[:2], ids=str)
def test_they_cover_at_most_15_percent_and_never_the_road_ahead(game, mode, players, size):
    game.resize(*size)
    screen = under_way(game, mode, players)
    hidden = covered(game)
    assert 0.05 < hidden.mean() <= 0.15
    assert game.layout_faults() == []
    halves = game.window.bounds.columns(players, 4)
    for (player, camera), half in zip(screen.drive.cameras.items(), halves, strict=True):
        for ahead in range(8, 40, 4):
            x, y, _ = screen.run.track.pose_at(player.seat.frame.distance + ahead)
            x, y = camera.view(half).to_screen(x, y, 0.0)
            assert not (half.contains(x, y) and hidden[int(y), int(x)])


@pytest.mark.parametrize(
    ("mode", "figure"),
    [
        (FREE_DRIFT, lambda seat: f"{seat.combo.lap_points:,.0f}"),
        (TIME_ATTACK, lambda seat: f"0:{seat.timer.time:05.2f}"),
        (RACE, lambda seat: "8th"),
    ],
    ids=["free", "time", "race"],
)
def test_the_largest_figure_decides_the_mode(game, mode, figure):
    seat = under_way(game, mode).drive.players[0].seat
    largest = max(game.texts(), key=lambda text: game.find(text).height)
    assert largest == figure(seat) or (mode is RACE and largest[1:] in ("st", "nd", "rd", "th"))


def test_one_key_steps_through_slim_full_and_none(game):
    drive(game, lot())
    start_drift(game)
    seen = []
    for _ in range(3):
        seen.append((game.sees("FL"), game.sees("dial’s")))
        game.tap("u")
    assert seen == [(True, False), (True, True), (False, False)]


def test_points_show_at_the_car_and_say_why_they_are_few(game):
    screen = drive(game, lot())
    start_drift(game, 5)
    frame, bounds = screen.run.seat.frame, game.window.bounds
    x, y = screen.drive.cameras[screen.drive.players[0]].view(bounds).to_screen(frame.x, frame.y, 0)
    multiplier = game.find("×1.0")
    assert abs(complex(*multiplier.center) - complex(x, y)) < 320
    assert game.sees(screen.run.seat.combo.shortfall or "×1.0")


@pytest.mark.parametrize(("camera", "way"), [("north", 0.0), ("chase", -np.pi / 2)])
def test_the_gymkhana_s_arrow_points_to_the_gate(game, camera, way):
    """The gate is due east, straight ahead of the car."""
    game.app.change_settings(camera=camera)
    course = {"start": {"x": 0, "y": 0}, "gates": [{"x": 40, "y": 0}]}
    drive(game, track_of([], gymkhana=course), TIME_ATTACK)
    words = game.find("Through gate 1")
    corner = words._replace(x=14, y=words.center_y - 12, width=36, height=24)
    x, y = pixels_of(game, palette.ACCENT, corner, tolerance=40)
    places = x + 1j * y
    # A chevron is narrowest at its tip.
    along = (places / np.exp(1j * way)).real
    across = (places / np.exp(1j * way)).imag
    assert np.ptp(across[along > along.max() - 2]) < np.ptp(across[along < along.min() + 2]) / 2
