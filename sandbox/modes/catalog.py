"""Every mode. The menus, the records and the replays all take them from here."""

from sandbox.modes.battle import BATTLE
from sandbox.modes.mode import Mode
from sandbox.modes.race import RACE
from sandbox.modes.solo import FREE_DRIFT, JUDGED_RUN, TIME_ATTACK
from sandbox.track.spec import TrackSpec

MODES: dict[str, Mode] = {
    mode.key: mode for mode in (JUDGED_RUN, FREE_DRIFT, TIME_ATTACK, BATTLE, RACE)
}


def modes_for(spec: TrackSpec) -> list[Mode]:
    """Those that a track offers. The one that it was made for comes first."""
    offered = [mode for mode in MODES.values() if mode.why_not_on(spec) is None]
    return sorted(offered, key=lambda mode: not mode.is_timed) if spec.gymkhana else offered


def solo_modes_for(spec: TrackSpec) -> list[Mode]:
    return [mode for mode in modes_for(spec) if not mode.is_contest]
