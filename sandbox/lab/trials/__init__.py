"""The trials behind the metrics. Each drives a `Session` with no assist."""
