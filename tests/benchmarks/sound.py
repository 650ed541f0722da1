"""How far the sound trails an eight-car race, and how often it breaks up, by recording it.

Needs a display, and a PulseAudio server whose default sink is a null sink at 48,000 Hz:

    pactl set-default-sink null  # after `pactl load-module module-null-sink rate=48000`
    python -m tests.benchmarks.sound
"""

import os
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from sandbox.app.sound.effects import short_sound
from sandbox.app.sound.waves import RATE

SECONDS = 20
RECORD = (
    f"parec -d @DEFAULT_MONITOR@ --format=float32le --rate={RATE} --channels=1 --latency-msec=4"
)


def record():
    """The samples, and when each one arrived."""
    os.setsid()
    pieces, times, end = [], [], time.monotonic() + SECONDS + 1
    with subprocess.Popen(RECORD.split(), stdout=subprocess.PIPE) as recorder:
        while time.monotonic() < end:
            pieces.append(recorder.stdout.read(4 * RATE // 1000))
            times.append(time.monotonic())
        recorder.terminate()
    return np.frombuffer(b"".join(pieces), np.float32), np.repeat(times, RATE // 1000)


def race_with_cues(drifter, window):
    """For each cue, when its frame began to be drawn and when it was shown."""
    moments, start = [], time.monotonic()
    next_cue = start + 3
    while (now := time.monotonic()) < start + SECONDS:
        if is_cued := now > next_cue:
            window.app.sound.cue("multiplier")
            next_cue = now + 0.4
        drifter.keep_going()
        window.on_update(1 / 60)
        updated = time.monotonic()
        window.on_draw()
        window.flip()
        if is_cued:
            moments.append((updated, time.monotonic()))
        time.sleep(max(0, now + 1 / 60 - time.monotonic()))
    return np.array(moments)


def main(recorder):
    recorder.submit(int).result()  # it starts before there is a window to inherit
    from tests.benchmarks.frames import RACE, Drifter, GameWindow, load_track

    window = GameWindow()
    drifter = Drifter(window, load_track("harbor-loop"), RACE)
    recording = recorder.submit(record)
    moments = race_with_cues(drifter, window)
    samples, times = recording.result()
    window.app.close()
    # Differences leave the high notes, where the cue stands clear of the engines.
    cue, heard = np.diff(short_sound("multiplier")[:2000], 3), []
    for updated, _ in moments:
        first, last = np.searchsorted(times, (updated - 0.05, updated + 0.35))
        heard.append(times[first + np.correlate(np.diff(samples[first:last], 3), cue).argmax()])
    for name, since in zip(("update", "picture"), moments.T, strict=True):
        median, slow, worst = np.percentile(1000 * (heard - since), (50, 95, 100))
        print(f"After the {name}: median {median:.0f} ms, 95th {slow:.0f} ms, worst {worst:.0f} ms")
    silent = samples[(times > moments[0, 0]) & (times < moments[-1, 0])] == 0
    print(f"{1000 * silent.sum() / RATE:.0f} ms of gaps, at a load of {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1) as pool:
        os.environ["DRIFT_SANDBOX_HOME"] = home
        main(pool)
