"""Records the battle that plays behind the title screen."""

from pathlib import Path

from sandbox import load_car, load_track
from sandbox.drivers.robot.profiles import Rival
from sandbox.game.run import Run
from sandbox.modes.battle import BATTLE
from sandbox.replay.replay_files import save_replay
from sandbox.track.compiled import Track

if __name__ == "__main__":
    run = Run([Rival(load_car("pro"))] * 2, Track(load_track("the-wall")), BATTLE)
    while not run.scorecard.is_done(0):
        run.step()
    assert run.scorecard.runs[0].finished
    save_replay(run.replay(), Path(__file__).parents[1] / "sandbox/app/menus/title.replay")
