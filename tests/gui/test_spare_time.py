import pytest

from sandbox.gui.spare_time import SpareTime


@pytest.fixture
def frame(monkeypatch):
    """Plays a frame of so many seconds on a mock clock, and gives the time that its job got."""
    spare, now = SpareTime(), [0.0]
    monkeypatch.setattr("sandbox.gui.spare_time.perf_counter", lambda: now[0])

    def play(seconds):
        given = []
        spare.begin_frame()
        spare.ask(lambda deadline: given.append(deadline - now[0]))
        now[0] += seconds
        spare.spend()
        return sum(given)

    return play


@pytest.mark.parametrize("busy", [0.001, 0.02])
def test_work_goes_to_the_light_frames_and_makes_none_longer_than_a_busy_one(frame, busy):
    given = [[frame(share * busy) for share in (1, 1, 0.5)] for _ in range(30)]
    first, second, light = given[-1]
    assert first == second == 0
    assert 0.3 * busy < light < 0.5 * busy


def test_one_long_frame_does_not_lengthen_those_after_it(frame):
    for seconds in [0.004] * 30 + [0.5]:
        frame(seconds)
    assert frame(0.004) == 0
