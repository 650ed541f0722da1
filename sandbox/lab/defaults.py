"""Apart from the tuner, so that `--help` can name them without loading it."""

GOAL_METRICS = {
    "lap-time": "lap_time",
    "drift-score": "drift_score",
    "forgiving": "spin_margin_deg",
}
