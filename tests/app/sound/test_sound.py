"""Measures the samples that would go to the sound card."""

import numpy as np
import pytest

from sandbox.app import navigation
from sandbox.app.sound import speaker
from sandbox.app.sound.mixer import SQUEAL_HZ, Mixer, impact_level, mix_for
from sandbox.app.sound.speaker import RATE, Stream
from sandbox.formats.specs import load_car
from sandbox.sim.session import Session

CAR = load_car("rookie")
AT_REST = Session(CAR).frame
IDLE_NOTES = 150


def listen(mixer, blocks=16):
    """A second, in blocks as a driver asks for them."""
    data = b"".join(Stream(mixer).get_audio_data(12_000).data for _ in range(blocks))
    return np.frombuffer(data, np.int16)[::2] / 32767


def sound_of(volume=1.0, wheels=None, **state):
    mixer = Mixer(RATE)
    changed = tuple(wheel._replace(**(wheels or {})) for wheel in AT_REST.wheels)
    mixer.mix, mixer.volume = mix_for(AT_REST._replace(wheels=changed, **state), CAR), volume
    listen(mixer)
    return listen(mixer)


def spectrum(samples):
    power = np.abs(np.fft.rfft(samples * np.hanning(len(samples)))) ** 2
    return np.fft.rfftfreq(len(samples), 1 / RATE), power


def pitch(samples, above=0):
    hertz, power = spectrum(samples)
    return hertz[(power * (hertz > above)).argmax()]


def share_above(samples, low):
    hertz, power = spectrum(samples)
    return power[hertz > low].sum() / power.sum()


@pytest.mark.parametrize("rpm", [900, 3000, 7000, 18_000])
def test_the_engine_sounds_at_two_firings_a_turn(rpm):
    assert pitch(sound_of(rpm=rpm, throttle=1)) == pytest.approx(rpm / 30, abs=2)


def test_the_engine_is_louder_and_brighter_under_load():
    pulling, coasting = sound_of(rpm=4500, throttle=1), sound_of(rpm=4500, throttle=0)
    assert pulling.std() > 1.2 * coasting.std() > 0.02
    assert share_above(pulling, 500) > 3 * share_above(coasting, 500)


def test_tires_squeal_more_the_more_they_slip_and_only_on_asphalt():
    def sliding(speed, surface="asphalt"):
        return sound_of(wheels={"saturation": speed / 2, "slip_speed": speed, "surface": surface})

    gripping, light, heavy = (share_above(sliding(speed), 600) for speed in (1, 3, 12))
    assert gripping < 0.001 < light < 0.5 < heavy
    assert pitch(sliding(12), above=IDLE_NOTES) == pytest.approx(SQUEAL_HZ, rel=0.08)
    assert pitch(sliding(12, "gravel"), above=IDLE_NOTES) < 500


def test_the_volume_scales_the_level():
    half, full = sound_of(0.5, rpm=3000), sound_of(1.0, rpm=3000)
    assert half.std() == pytest.approx(full.std() / 2, rel=0.03)
    assert not sound_of(0.0, rpm=3000).any()


def test_an_impact_is_as_loud_as_it_is_hard_and_dies_away():
    peaks = []
    for impulse in (100, 1000, 8000):
        mixer = Mixer(RATE)
        mixer.strike(impact_level(impulse, is_wall=True), is_wall=True)
        peaks.append(np.abs(listen(mixer)).max())
        assert not listen(mixer, 64).any(where=np.arange(64 * 3000) > RATE // 2)
    assert peaks[0] == 0 < 2 * peaks[1] < peaks[2] < 1


def test_sudden_changes_do_not_click():
    mixer, pieces = Mixer(RATE), []
    for rpm in (1000, 7000, 2000, None, 7000, None):
        mixer.mix = rpm and mix_for(AT_REST._replace(rpm=rpm, throttle=0), CAR)
        pieces.append(listen(mixer, 3))
    steady = np.abs(np.diff(sound_of(rpm=7000, throttle=0))).max()
    assert np.abs(np.diff(np.concatenate(pieces))).max() < 1.2 * steady


def test_driving_is_heard_but_not_while_muted_or_paused(game, monkeypatch):
    def level():
        game.run()
        return listen(game.app.sound.mixer)[-3000:].std()

    monkeypatch.setattr(speaker, "has_sound_card", lambda: True)
    monkeypatch.setattr("pyglet.media.Player.play", lambda _: None)  # this test is the listener
    navigation.drive(game.app)
    levels = [level()]
    for key in ("n", "n", "esc"):
        game.tap(key)
        levels.append(level())
    assert [each > 0.01 for each in levels] == [True, False, True, False]


def test_no_sound_card_is_no_error_and_no_work(game):
    navigation.drive(game.app)
    game.run(0.2)
    assert game.app.top.run.seat.frame.time > 0.1
    assert game.app.sound.mixer is None


def test_a_new_player_takes_over_when_the_device_is_reset(game, monkeypatch):
    players = []
    monkeypatch.setattr(speaker, "has_sound_card", lambda: True)
    monkeypatch.setattr("pyglet.media.Player.play", lambda player: players.append(player))
    navigation.drive(game.app)
    game.run()
    players[0].dispatch_event("on_driver_reset")  # as XAudio2 does when headphones are unplugged
    game.run(0.1)
    assert len(set(players)) == 2
