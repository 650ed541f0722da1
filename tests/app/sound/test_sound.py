"""Measures the samples that would go to the sound card."""

import multiprocessing
import time
from itertools import combinations
from math import pi
from typing import get_args

import numpy as np
import pytest

from sandbox.app import navigation
from sandbox.app.sound.car_sound import LIMITER_HZ
from sandbox.app.sound.effects import SQUEAL_HZ, WHISTLE_HZ
from sandbox.app.sound.mixer import Mixer, Soundtrack
from sandbox.app.sound.scene import Cue, HeardCar, Listener, SoundScene
from sandbox.app.sound.speaker import Speaker, start_playing
from sandbox.app.sound.waves import RATE
from sandbox.core.frame import Hit
from sandbox.formats.specs import load_car
from sandbox.sim.session import Session
from sandbox.vehicle.setup import CarSetup

CAR = load_car("rookie")
AT_REST = Session(CAR).frame._replace(gear=2)
BESIDE = Listener(0j, 0, pi / 2)
PULLING = {"rpm": 4000, "throttle": 1}


def soundtrack(scenes, frame_rate):
    return np.concatenate(list(map(Soundtrack(frame_rate).next, scenes)))


def scene(setup=CAR, listeners=(BESIDE,), wheels=None, hits=(), **state):
    changed = tuple(wheel._replace(**(wheels or {})) for wheel in AT_REST.wheels)
    return SoundScene([HeardCar(setup, AT_REST._replace(wheels=changed, **state), hits)], listeners)


def steady(*setup, **state):
    """A second of both channels."""
    return soundtrack([scene(*setup, **state)] * 5, 4)[-RATE:]


def tenths(*states, setup=CAR):
    """The left channel, in a row for each state."""
    scenes = [scene(setup, time=number / 10, **state) for number, state in enumerate(states)]
    return soundtrack(scenes, 10)[:, 0].reshape(len(states), -1)


def spectrum(samples):
    mono = samples.reshape(len(samples), -1).mean(axis=1)
    power = np.abs(np.fft.rfft(mono * np.hanning(len(mono)))) ** 2
    return np.fft.rfftfreq(len(mono), 1 / RATE), power


def pitch(samples, above=0):
    hertz, power = spectrum(samples)
    return hertz[(power * (hertz > above)).argmax()]


def share_above(samples, low):
    hertz, power = spectrum(samples)
    return power[hertz > low].sum() / power.sum()


def with_torque(torque):
    curve = [{"rpm": 4000, "torque": torque}]
    return CarSetup(name="Test", engine={"redline_rpm": 20_000, "torque_curve": curve})


@pytest.mark.parametrize(
    ("torque", "cylinders"), [(80, 3), (150, 4), (380, 6), (500, 8), (900, 12)]
)
@pytest.mark.parametrize("rpm", [2000, 6000, 18_000])
def test_an_engine_sounds_at_the_firing_rate_of_its_size(torque, cylinders, rpm):
    hertz, power = spectrum(steady(with_torque(torque), rpm=rpm))
    assert hertz[power.argmax()] == pytest.approx(rpm / 120 * cylinders, abs=2)


def test_no_two_bundled_cars_sound_alike():
    def timbre(name):
        car = load_car(name)
        _, power = spectrum(steady(car, **PULLING, boost=float(bool(car.engine.turbo))))
        return 10 * np.log10(np.add.reduceat(power, np.geomspace(60, 8000, 40).astype(int)))

    names = "featherweight", "rookie", "gripper", "pro", "rally", "textbook"
    for one, other in combinations(map(timbre, names), 2):
        assert (one - other).std() > 3  # decibels


def test_the_engine_is_louder_and_brighter_under_load():
    pulling, coasting = steady(**PULLING), steady(rpm=4000)
    assert pulling.std() > 1.5 * coasting.std() > 0.02
    assert share_above(pulling, 1000) > 3 * share_above(coasting, 1000)


def test_the_limiter_stutters_only_at_the_redline():
    def stutter(share):
        hertz, power = spectrum(np.abs(steady(rpm=share * CAR.engine.redline_rpm, throttle=1)))
        return power[hertz == LIMITER_HZ] / power[0]

    assert stutter(0.99) > 0.02 > 10 * stutter(0.9)


def test_a_turbo_whistles_with_its_boost_and_blows_off_when_the_throttle_shuts():
    low, high = (pitch(steady(rpm=6700, boost=boost), above=2500) for boost in (0.5, 1))
    assert low < 0.8 * high == pytest.approx(0.8 * WHISTLE_HZ, rel=0.03)
    plain, boosted = (tenths({**PULLING, "boost": boost}, {"rpm": 4000})[1] for boost in (0, 1))
    assert share_above(boosted, 2500) > 5 * share_above(plain, 2500)


def test_a_shift_cuts_the_engine_and_bangs():
    high = {"rpm": 6000, "throttle": 1}
    _, before, shift, cut, _, after = tenths(high, high, *[{**high, "gear": 3}] * 4)
    assert cut.std() < 0.6 * min(before.std(), after.std())
    assert share_above(shift, 200) < share_above(before, 200) - 0.05


def test_tires_squeal_more_the_more_they_slip_and_only_on_asphalt():
    def sliding(speed, surface="asphalt"):
        return steady(wheels={"saturation": speed / 2, "slip_speed": speed, "surface": surface})

    gripping, light, heavy = (share_above(sliding(speed), 600) for speed in (1, 3, 12))
    assert gripping < 0.01 < light < 0.5 < heavy
    assert pitch(sliding(12), above=150) == pytest.approx(SQUEAL_HZ, rel=0.08)
    assert pitch(sliding(12, "gravel"), above=150) < 500


def test_an_impact_is_as_loud_as_it_is_hard_and_dies_away():
    quiet = tenths(*[{}] * 7)
    none, light, hard = (
        np.abs(tenths({}, {"hits": [Hit(True, 0, 0, impulse)]}, *[{}] * 5) - quiet).max(axis=1)
        for impulse in (100, 1000, 8000)
    )
    assert none[1] == 0 < 2 * light[1] < hard[1] > 50 * hard[-1]


@pytest.mark.parametrize(("facing", "louder"), [(pi / 2, 1), (-pi / 2, 0)])
def test_a_car_is_heard_on_its_side_of_the_picture(facing, louder):
    levels = steady(x=20, listeners=[BESIDE._replace(facing=facing)]).std(axis=0)
    assert levels[louder] > 4 * levels[1 - louder]


def test_twice_as_far_is_half_as_loud_and_the_nearest_view_hears_it():
    far, farther = steady(y=100), steady(y=200)
    assert farther.std() == pytest.approx(far.std() / 2, rel=0.03)
    split = steady(y=200, listeners=[BESIDE, BESIDE._replace(position=100j)])
    assert split == pytest.approx(far)


@pytest.mark.parametrize(
    ("x", "own_speed", "shift"), [(-80, 0, 343 / 303), (80, 0, 343 / 383), (80, 40, 1)]
)
def test_pitch_follows_doppler(x, own_speed, shift):
    moving = steady(**PULLING, x=x, speed=40, listeners=[BESIDE._replace(velocity=own_speed)])
    assert pitch(moving) == pytest.approx(pitch(steady(**PULLING)) * shift, abs=1.5)


def test_a_rival_is_heard_too_and_slow_motion_is_deeper():
    (ours,), (rival,) = scene(**PULLING, x=-20).cars, scene(rpm=6000, throttle=1, x=20).cars
    left, right = soundtrack([SoundScene([ours, rival], [BESIDE], speed=0.25)], 1).T
    assert (pitch(left), pitch(right)) == pytest.approx((100, 150), abs=1)


def test_every_cue_is_heard_at_once_and_is_its_own():
    sounds = [soundtrack([SoundScene(cues=[cue])], 0.5) for cue in get_args(Cue)]
    assert all(sound[: RATE // 100].max() > 0.05 and not sound[-100:].any() for sound in sounds)
    assert len({sound.tobytes() for sound in sounds}) == len(sounds)


def test_sudden_changes_do_not_click_and_a_car_that_goes_fades_out():
    fast = scene(rpm=6500)
    sound = soundtrack([scene(), fast, scene(x=50), SoundScene(), fast, SoundScene()], 4)
    assert (
        np.abs(np.diff(sound, axis=0)).max() < 1.5 * np.abs(np.diff(steady(rpm=6500), axis=0)).max()
    )
    assert np.abs(sound[-100:]).max() < 1e-4


def test_a_soundtrack_keeps_time_with_any_frame_rate():
    assert soundtrack([SoundScene()] * 2997, 29.97 * 100).shape == (RATE, 2)


def wait_for(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        meanwhile()
        time.sleep(0.02)


def test_the_sound_card_gets_the_scene_at_the_volume_until_the_end(monkeypatch, tmp_path):
    card = tmp_path / "sound.raw"
    card.touch()
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")  # SDL's own, which writes to a file
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(card))
    speaker, others = Speaker(), set(multiprocessing.active_children())
    speaker.volume = 0.5

    def has_played():
        try:
            return np.count_nonzero(np.fromfile(card, np.float32)) > RATE
        except PermissionError:  # on Windows, nobody can read it while SDL writes
            return card.stat().st_size > 3 * RATE * 8

    wait_for(has_played, lambda: (speaker.play(scene(**PULLING, x=20)), speaker.update()))
    speaker.close()
    wait_for(lambda: others >= set(multiprocessing.active_children()))
    heard = np.fromfile(card, np.float32).reshape(-1, 2)[-RATE // 3 :]
    assert heard.std(axis=0) == pytest.approx(steady(**PULLING, x=20).std(axis=0) / 2, rel=0.1)
    assert pitch(heard) == pytest.approx(200, abs=3)


@pytest.fixture
def far_end(monkeypatch):
    """In place of the process that plays."""
    line, far_end = multiprocessing.Pipe()
    monkeypatch.setattr("sandbox.app.sound.speaker.start_playing", lambda: line)
    far_end.send("ready")
    return far_end


def test_driving_is_heard_but_not_while_muted_or_paused(game, far_end):
    mixer = Mixer()

    def level():
        game.run(0.05)
        while far_end.poll():
            mixer.follow(far_end.recv())
        return mixer.render(2 * RATE)[-3000:].std()

    navigation.drive(game.app)
    levels = [level()]
    for key in ("n", "n", "esc"):
        game.tap(key)
        levels.append(level())
    assert [each > 0.01 for each in levels] == [True, False, True, False]


def test_the_game_goes_on_if_the_sound_fails(game, far_end):
    navigation.drive(game.app)
    game.run()
    far_end.close()
    game.run(0.1)
    assert not game.app.toasts.shown


def test_with_no_sound_card_no_process_starts():
    assert start_playing() is None
