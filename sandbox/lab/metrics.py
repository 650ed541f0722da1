"""Every metric. One added here appears in the tables, the report, the sweep and the JSON."""

from sandbox.core.errors import SandboxError
from sandbox.formats.validation import shown, suggestion
from sandbox.lab.metric import Metric
from sandbox.lab.trials import cornering, drift_trials, lap_trials, straight_line

METRICS: dict[str, Metric] = {
    metric.key: metric
    for trials in (straight_line, cornering, drift_trials, lap_trials)
    for metric in trials.METRICS
}


def find_metric(name: str) -> Metric:
    key = name.strip().lower().replace("-", "_")
    if key not in METRICS:
        raise SandboxError(f"no metric is called {shown(name)}; {suggestion(key, METRICS)}")
    return METRICS[key]
