"""Every lab test. One added here appears in the tables, the report, the sweep and the JSON."""

from sandbox.lab.trials.cornering import SKIDPAD, UNDERSTEER
from sandbox.lab.trials.drift_trials import DRIFT_ANGLE_HELD, SPIN_MARGIN, TRANSITION
from sandbox.lab.trials.lap_trials import DRIFT_SCORE, LAP_TIME
from sandbox.lab.trials.straight_line import ACCELERATION, BRAKING

METRICS = {
    metric.key: metric
    for metric in (
        ACCELERATION,
        BRAKING,
        SKIDPAD,
        UNDERSTEER,
        DRIFT_ANGLE_HELD,
        TRANSITION,
        SPIN_MARGIN,
        LAP_TIME,
        DRIFT_SCORE,
    )
}
