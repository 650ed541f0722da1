"""Results as people read them, on the screen, on cards and in reports."""


def clock_text(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def score_text(score: float, *, judged: bool) -> str:
    return f"{score:.1f} of 100" if judged else f"{score:,.0f} points"


def counted(count: int, noun: str) -> str:
    """For example "1 lap" or "1,200 points"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def axis_title(label: str, unit: str) -> str:
    return f"{label} ({unit})" if unit else label
