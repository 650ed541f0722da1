"""What is driven when nothing is chosen. Apart from the library, so that `--help` can name them."""

DEFAULT_CAR = "rookie"
DEFAULT_TRACK = "harbor-loop"
