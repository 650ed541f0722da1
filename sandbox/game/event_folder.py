"""What the game keeps of an event: the player's best run in it, and the runs that others sent."""

import hashlib
from contextlib import suppress
from pathlib import Path

from sandbox.core.errors import SandboxError
from sandbox.formats.files import read_bytes, slug, write_new
from sandbox.formats.folders import home
from sandbox.formats.privacy import name_for_sending
from sandbox.game.event_rules import broken_rule, event_course
from sandbox.game.submissions import named_replays_in
from sandbox.replay.encoding import MAX_BYTES, encode
from sandbox.replay.model import Replay
from sandbox.replay.replay_files import SUFFIX, load_replay, save_replay
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.fingerprint import setup_fingerprint


class EventFolder:
    """Another name or other rules make another event, which starts with an empty table."""

    def __init__(self, track: TrackSpec) -> None:
        event, self._track = track.event, track
        assert event
        course, car = shape_fingerprint(event_course(track)), setup_fingerprint(event.car)
        identity = "\n".join((course, car, event.mode, event.assist, event.name))
        self.path = home() / "events" / hashlib.sha256(identity.encode()).hexdigest()[:12]
        self.own_path = self.path / f"my-best{SUFFIX}"

    def replays(self) -> dict[Path, str]:
        return named_replays_in(self.path) if self.path.is_dir() else {}

    def own_best(self) -> Replay | None:
        with suppress(SandboxError):
            replay = load_replay(self.own_path)
            return None if replay.is_from_other_physics else replay
        return None

    def offer_own(self, replay: Replay) -> bool:
        """Keep it if it is a fair run and the player's best, and say whether it was."""
        lap, mode = replay.best_lap, replay.mode
        if lap is None or replay.unranked or broken_rule(self._track, replay):
            return False
        best = (kept := self.own_best()) and kept.best_lap
        if best and not mode.beats(mode.result_of(lap), mode.result_of(best)):
            return False
        save_replay(replay, self.own_path)
        return True

    def add(self, source: Path) -> Path:
        """Keep a copy, so that the table outlives a cleared downloads folder."""
        return _write_once(self.path, source.stem, read_bytes(source, MAX_BYTES))

    def own_result(self) -> str:
        return _result_of(self.own_best())

    def send_own(self, name: str) -> Path:
        """Sign the player's best run, and write it where it is easy to find."""
        result = _result_of(best := self.own_best()).split()[0]
        assert best
        save_replay(signed := best.signed(name), self.own_path)
        words = slug(name or "run")[:12], slug(name_for_sending(best.track))[:16], result
        return _write_once(home() / "sent", " ".join(words), encode(signed))


def _result_of(run: Replay | None) -> str:
    if run is None or run.best_lap is None:
        raise SandboxError("There is no run to send yet. Finish a lap with no rewind and no robot.")
    return run.mode.text(run.mode.result_of(run.best_lap))


def _write_once(folder: Path, name: str, data: bytes) -> Path:
    for path in folder.glob(f"*{SUFFIX}"):
        with suppress(OSError, SandboxError):
            if path.stat().st_size == len(data) and read_bytes(path, MAX_BYTES) == data:
                return path
    return write_new(folder, name, SUFFIX, data)
