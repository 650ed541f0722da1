"""Choosing the run that a shared track carries as its ghost and its result to beat."""

from contextlib import suppress

from sandbox.core.errors import SandboxError
from sandbox.editor.document import Document
from sandbox.editor.nodes import revised
from sandbox.game.challenge import attach
from sandbox.game.records import best_replay
from sandbox.race.modes import Mode, modes_for
from sandbox.replay.model import Replay
from sandbox.replay.replay_files import load_replay, saved_replays
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_BEST: dict[Mode, str] = {"judged": "Best judged", "free": "Best score", "time": "Best time"}
_LOOK_BACK = 5


def candidates(spec: TrackSpec, car: CarSetup) -> dict[str, Replay]:
    """The bests on this very road by name, or else the latest run with a lap that counts."""
    bests = {_BEST[mode]: best_replay(spec, car, mode) for mode in modes_for(spec)}
    if found := {name: run for name, run in bests.items() if run and run.best_lap}:
        return found
    shape = shape_fingerprint(spec)
    for path in saved_replays()[:_LOOK_BACK]:
        with suppress(SandboxError):
            run = load_replay(path)
            if run.best_lap and shape_fingerprint(run.track) == shape:
                return {"Latest run": run}
    return {}


def attach_to(document: Document, run: Replay) -> None:
    document.apply("Attach the run", spec=attach(document.spec, run))


def remove_from(document: Document) -> None:
    document.apply("Remove the run", spec=revised(document.spec, challenge=None))
