"""Loads and saves cars and tracks."""

import os
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sandbox.formats.codes import car_from_code, find_code, from_code, load_card, track_from_code
from sandbox.formats.daily import daily_track, day_named
from sandbox.formats.files import about
from sandbox.formats.folders import Kind
from sandbox.formats.library import CARS, TRACKS, Entry, is_picture, kind_of, only_one
from sandbox.formats.toml_files import read_toml
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

if TYPE_CHECKING:
    from sandbox.track.compiled import Track


def load_car(name_or_path: str | PathLike[str]) -> CarSetup:
    """A car from a TOML file or a share code, or a bundled or saved one by name."""
    if code := find_code(name_or_path):
        return car_from_code(*code)
    return CARS.read(CARS.find(name_or_path))


def load_track(name_or_path: str | PathLike[str]) -> TrackSpec:
    """A track from a TOML file, a track card or a share code, or a bundled or saved one by name."""
    if code := find_code(name_or_path):
        return track_from_code(*code)
    if day := day_named(name_or_path):
        return daily_track(day)
    path = TRACKS.find(name_or_path)
    return load_card(path) if is_picture(path) else TRACKS.read(path)


def load_road(name_or_path: str, layout: str | None = None, reverse: bool = False) -> "Track":
    """A track ready to drive on. If it cannot be driven at all, the message names the file."""
    from sandbox.track.compiled import Track  # NumPy and Shapely are slow to import
    from sandbox.track.layouts import course_of
    from sandbox.track.problems import refuse_piles_of_props

    spec = load_track(name_or_path)
    with about(label_for(name_or_path)):
        track = Track(course_of(spec, layout, reverse) if layout is not None or reverse else spec)
        refuse_piles_of_props(track)
    return track


def label_for(name_or_path: str) -> str:
    """What a message calls it. A code is too long to repeat."""
    return code[1] if (code := find_code(name_or_path)) else name_or_path


def load_any(name_or_path: str | Path) -> CarSetup | TrackSpec:
    """Whichever the file, the name or the code stands for."""
    if code := find_code(name_or_path):
        return from_code(*code)
    if day := day_named(name_or_path):
        return daily_track(day)
    path = find_any(name_or_path) if isinstance(name_or_path, str) else name_or_path
    return load_car(path) if kind_in(path) == "car" else load_track(path)


def find_any(name_or_path: str) -> Path:
    """The file of a track or a car."""
    if not os.path.isfile(name_or_path):  # noqa: PTH113 (Path's fails on a long name)
        entries: list[Entry[Any]] = [*TRACKS.all_named(name_or_path), *CARS.all_named(name_or_path)]
        listed = [entry for entry in entries if entry.name == name_or_path]
        if entries:
            return only_one(name_or_path, listed or entries).path
    return TRACKS.find(name_or_path)


def kind_in(path: Path) -> Kind:
    """What a file is meant to be, even one with mistakes in its keys."""
    if is_picture(path):
        return "track"
    if code := find_code(path):
        return "car" if isinstance(from_code(*code), CarSetup) else "track"
    table = read_toml(path)
    only_for_tracks = TrackSpec.model_fields.keys() - CarSetup.model_fields.keys()
    track_like = any(get_close_matches(key.lower(), only_for_tracks, cutoff=0.8) for key in table)
    return kind_of(table) or ("track" if track_like else "car")


def save_car(value: CarSetup, path: str | PathLike[str]) -> None:
    """Write a car as TOML. If that fails, a file already at `path` stays whole."""
    CARS.save(value, Path(path))


def save_track(value: TrackSpec, path: str | PathLike[str]) -> None:
    """Write a track as TOML. If that fails, a file already at `path` stays whole."""
    TRACKS.save(value, Path(path))
