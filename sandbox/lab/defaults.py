"""Apart from the tuner, so that `--help` can name them without loading it."""

DEFAULT_TRIES = 144
