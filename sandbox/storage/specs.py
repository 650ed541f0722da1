"""Loads and saves cars and tracks."""

from os import PathLike
from pathlib import Path

from sandbox.storage.library import CARS, TRACKS
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup


def load_car(name_or_path: str | PathLike[str]) -> CarSetup:
    """A car from a TOML file, or a bundled or saved one by name."""
    return CARS.read(CARS.find(Path(name_or_path)))


def load_track(name_or_path: str | PathLike[str]) -> TrackSpec:
    """A track from a TOML file or a track card, or a bundled or saved one by name."""
    return TRACKS.read(TRACKS.find(Path(name_or_path)))


def save_car(value: CarSetup, path: str | PathLike[str]) -> None:
    """Write a car as TOML. If that fails, a file already at `path` stays whole."""
    CARS.save(value, Path(path))


def save_track(value: TrackSpec, path: str | PathLike[str]) -> None:
    """Write a track as TOML. If that fails, a file already at `path` stays whole."""
    TRACKS.save(value, Path(path))
