"""Lays a road and its side streets on real terrain, and keeps the land around them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import map_coordinates

from sandbox.core.errors import SandboxError
from sandbox.importers import srtm
from sandbox.importers.road_profile import road_profile
from sandbox.importers.source import ONLINE, Progress, Report, Source
from sandbox.importers.stored_land import (
    GridPlan,
    fitted_to_roads,
    plan_grids,
    stored,
    without_voids,
)
from sandbox.importers.street_heights import sample_roads, street_profiles, with_heights
from sandbox.importers.survey import ElevationModel
from sandbox.importers.terrain_tiles import TerrainTiles
from sandbox.track.arrays import Floats, Vectors
from sandbox.track.spec import SideRoad
from sandbox.track.trace import Trace

_STEP = 10.0
_COARSEST = 1000.0
_MOSTLY_VOID, _NOTABLY_VOID = 0.9, 0.05
_WALLED_DROP = 4.0
"""A bridge this far above the land gets parapets, and a tunnel this far below it gets walls."""


class Landscape(NamedTuple):
    guide: Trace
    """With heights, and `walls` where it needs them."""
    fields: dict[str, Any]
    """Of the track."""


def open_survey(heights: str, latitude: float, progress: Progress) -> ElevationModel:
    if heights.lower() == ONLINE:
        return TerrainTiles(latitude, progress)
    path = Path(heights)
    if path.suffix.lower() in srtm.SUFFIXES:
        return srtm.SrtmTiles(path)
    if path.suffix.lower() in (".tif", ".tiff"):
        from sandbox.importers.geotiff import GeoTiff  # pyproj is slow to import

        return GeoTiff(path)
    raise SandboxError(
        f"{heights[:200]}: heights come from an SRTM tile (.hgt, .hgt.zip or .hgt.gz), "
        f"a GeoTIFF (.tif), or the word {ONLINE}"
    )


def on_terrain(
    guide: Trace,
    closed: bool,
    source: Source,
    survey: ElevationModel,
    globe: Callable[[Vectors], Floats],
) -> Landscape:
    """`globe` gives the longitude and latitude of places."""
    if survey.resolution > _COARSEST:
        raise SandboxError(
            f"{survey.name} has a height every {survey.resolution:,.0f} m, too few for a road"
        )
    line = guide.evenly(_STEP)
    survey.check_covers(globe(line.places))
    roads: Sequence[SideRoad] = source.fields.get("side_roads", ())
    streets, plans = sample_roads(roads), plan_grids(line, survey.resolution)
    on_streets = np.concatenate([np.zeros(0, complex), *(street.places for street in streets)])
    wanted = [(line.places, 0.0), (on_streets, 0.0), *((p.places, p.spacing) for p in plans)]
    ground, street_ground, *land = _read(survey, wanted, globe)
    _check_voids(ground, survey, source.report)

    on_ground = line.profiles.get("off_ground", np.zeros(len(line))) < 0.5
    floor = _sea_level(ground[on_ground & np.isfinite(ground)])
    grids = _filled(plans, [np.maximum(each, floor) for each in land], line.places, ground)
    ground = _mended(np.maximum(ground, floor), line.places, plans[-1], grids[-1])
    heights = road_profile(line, ground, closed, survey.resolution)
    walls = ~on_ground & (np.abs(heights - ground) > _WALLED_DROP)
    guide = _with_profiles(guide, heights, walls)
    _report(source.report, survey, line, heights, bool(walls.any()))

    fields: dict[str, Any] = {}
    laid = [(line.places[on_ground], heights[on_ground])]
    if streets:
        street_ground = _mended(np.maximum(street_ground, floor), on_streets, plans[0], grids[0])
        profiles = street_profiles(streets, street_ground, guide, survey.resolution)
        fields["side_roads"] = with_heights(roads, streets, profiles)
        laid.append((on_streets, np.concatenate(profiles)))
    places, levels = map(np.concatenate, zip(*laid, strict=True))
    fields["terrain"] = [
        stored(plan, fitted_to_roads(plan, grid, places, levels))
        for plan, grid in zip(plans, grids, strict=True)
    ]
    fields["theme"] = source.fields.get("theme", "forest")
    fields["credit"] = ". ".join(filter(None, (source.fields.get("credit"), survey.credit)))
    return Landscape(guide, fields)


def _read(
    survey: ElevationModel, wanted: list[tuple[Vectors, float]], globe: Callable[[Vectors], Floats]
) -> list[Floats]:
    """All in one request, so that a fetch knows how far along it is."""
    counts = [len(places) for places, _ in wanted]
    degrees = globe(np.concatenate([places for places, _ in wanted]))
    heights = survey.heights_at(degrees, np.repeat([spacing for _, spacing in wanted], counts))
    return np.split(heights, np.cumsum(counts)[:-1])


def _check_voids(ground: Floats, survey: ElevationModel, report: Report) -> None:
    void = np.isnan(ground).mean()
    if void > _MOSTLY_VOID:
        raise SandboxError(f"there are no heights in {survey.name} where the road lies")
    if void > _NOTABLY_VOID:
        report.warnings.append(
            f"{void:.0%} of the road lies in voids of {survey.name}, "
            "which were filled in from around them"
        )


def _sea_level(ground: Floats) -> float:
    """Some surveys go on down to the sea bed. A road that is truly below the sea stays there."""
    return float(ground.min()) if ground.size and (ground < 0).mean() > 0.1 else 0.0


def _filled(
    plans: list[GridPlan], land: list[Floats], road: Vectors, ground: Floats
) -> list[Floats]:
    """A small survey may fall between the nodes of a coarse grid, so the road's samples help."""
    grids, known = [], np.isfinite(ground)
    for plan, heights in zip(plans, land, strict=True):
        grid = heights.reshape(plan.rows, plan.columns)
        nodes = tuple(plan.cells(road[known]).round().astype(int))
        grid[nodes] = np.where(np.isnan(grid[nodes]), ground[known], grid[nodes])
        grids.append(without_voids(grid))
    return grids


def _mended(heights: Floats, places: Vectors, plan: GridPlan, grid: Floats) -> Floats:
    """In a void, the filled land stands in."""
    filled = map_coordinates(grid, plan.cells(places), order=1, mode="nearest")
    return np.where(np.isnan(heights), filled, heights)


def _with_profiles(guide: Trace, heights: Floats, walls: np.ndarray) -> Trace:
    from scipy.interpolate import CubicSpline

    along = np.linspace(0, guide.length, len(heights))
    own = {
        "z": CubicSpline(along, heights)(guide.distances),
        "walls": np.interp(guide.distances, along, walls),
    }
    return replace(guide, profiles=guide.profiles | own)


def _report(
    report: Report, survey: ElevationModel, line: Trace, heights: Floats, walled: bool
) -> None:
    rises = np.diff(heights)
    report.changed.append(
        f"laid the road on {survey.name}, from {heights.min():,.0f} to {heights.max():,.0f} m "
        f"high: it climbs {rises.clip(min=0).sum():,.0f} m and falls "
        f"{abs(rises.clip(max=0).sum()):,.0f} m, at up to "
        f"{np.abs(rises / np.diff(line.distances)).max():.0%}"
    )
    if walled:
        report.changed.append("made its bridges walled causeways, and its tunnels walled cuttings")
