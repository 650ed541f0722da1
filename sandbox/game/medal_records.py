"""The medals that the player has won, and the targets that the robot has set for them."""

from typing import Annotated

from pydantic import Field

from sandbox.core.schema import Spec
from sandbox.formats.documents import KeptFile
from sandbox.game.medals import Medal, MedalTargets, rank
from sandbox.game.records import key_of
from sandbox.modes.mode import Mode
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

MOST_TARGETS = 500
"""Every change of a setup has targets of its own, so the oldest are dropped."""

_Result = Annotated[float, Field(ge=0)]


class MedalRecords(Spec):
    won: dict[str, Medal] = Field({}, description="By the track's fingerprint and the mode.")
    targets: dict[str, tuple[_Result, _Result, _Result]] = Field(
        {}, description="Bronze, silver and gold, by the key of a best, and the mode."
    )

    def medal(self, shape: str, mode: Mode) -> Medal | None:
        """The best that was won in any car, on the track with that fingerprint."""
        return self.won.get(f"{shape}-{mode.key}")


def medals_file() -> KeptFile[MedalRecords]:
    return KeptFile("medals.toml", MedalRecords)


def award(track: TrackSpec, mode: Mode, medal: Medal) -> None:
    """Keep a medal if it is the best so far."""
    file, key = medals_file(), f"{shape_fingerprint(track)}-{mode.key}"

    def with_medal(records: MedalRecords) -> MedalRecords:
        best = max(medal, records.won.get(key), key=rank)
        return records.model_copy(update={"won": {**records.won, key: best}})

    if rank(medal) > rank(file.load().won.get(key)):
        file.update(with_medal)


def known_targets(track: TrackSpec, car: CarSetup, mode: Mode) -> MedalTargets | None:
    results = medals_file().load().targets.get(f"{key_of(track, car)}-{mode.key}")
    return results and MedalTargets(mode, *results)


def keep_targets(track: TrackSpec, car: CarSetup, targets: MedalTargets) -> None:
    def with_targets(records: MedalRecords) -> MedalRecords:
        kept = dict([*records.targets.items()][-MOST_TARGETS:])
        kept[f"{key_of(track, car)}-{targets.mode.key}"] = targets[1:]
        return records.model_copy(update={"targets": kept})

    medals_file().update(with_targets)
