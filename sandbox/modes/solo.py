"""The three ways to drive a track alone, and what each one asks of a lap."""

from sandbox.core.text import clock_text, score_text
from sandbox.modes.mode import MedalScale, Mode
from sandbox.race.events import Lap
from sandbox.race.referee import Referee
from sandbox.track.spec import TrackSpec


class FreeDrift(Mode):
    key, title, best_key = "free", "Free drift", "score"
    medal_scale = MedalScale((0.08, 0.22, 0.55), least=300.0, digits=-1)
    counts_combos = True
    takes_two_players = True

    def result_of(self, lap: Lap) -> float:
        return lap.score

    def so_far(self, referee: Referee) -> float:
        return max(referee.combo.lap_points, 0.0)

    def text(self, result: float) -> str:
        return score_text(result, judged=False)


class TimeAttack(Mode):
    key, title, best_key = "time", "Time attack", "time"
    medal_scale = MedalScale((1.5, 1.3, 1.12), least=0.0, digits=1)
    robot_style = "grip"
    is_timed = True

    def result_of(self, lap: Lap) -> float:
        return lap.time

    def so_far(self, referee: Referee) -> float:
        return referee.timer.time or 0.0

    def text(self, result: float) -> str:
        return clock_text(result)


class JudgedRun(Mode):
    key, title, best_key = "judged", "Judged run", "judged"
    medal_scale = MedalScale((0.4, 0.6, 0.8), least=40.0, digits=0)
    is_judged = True

    def why_not_on(self, spec: TrackSpec) -> str | None:
        has_targets = (spec.clips or spec.zones) and not spec.gymkhana
        return None if has_targets else "has no clipping points or zones to judge"

    def result_of(self, lap: Lap) -> float:
        return lap.judged or 0.0

    def so_far(self, referee: Referee) -> float:
        return sum(target.points for target in referee.scored)

    def text(self, result: float) -> str:
        return score_text(result, judged=True)


FREE_DRIFT, TIME_ATTACK, JUDGED_RUN = FreeDrift(), TimeAttack(), JudgedRun()
