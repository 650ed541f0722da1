"""Every lab test. One added here appears in the tables, the report, the sweep and the JSON."""

from sandbox.lab.trials.acceleration import ACCELERATION
from sandbox.lab.trials.braking import BRAKING
from sandbox.lab.trials.drift_angle import DRIFT_ANGLE_HELD
from sandbox.lab.trials.laps import DRIFT_SCORE, LAP_TIME
from sandbox.lab.trials.skidpad import SKIDPAD
from sandbox.lab.trials.spin_margin import SPIN_MARGIN
from sandbox.lab.trials.transition import TRANSITION
from sandbox.lab.trials.understeer import UNDERSTEER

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
