"""Damaged and random input gives a track or a message, and never another error."""

import gzip
import io
import re
import shutil
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image

from sandbox import load_car
from sandbox.core.errors import SandboxError
from sandbox.importers.logs import CHANNELS, read_log
from sandbox.lab.log_stretches import stretches_of
from sandbox.track.compiled import Track
from tests.formats.fuzzing import rounds, with_odd_bytes
from tests.importers.games import GAMES
from tests.importers.sources import CASES, WRITERS, Map, as_csv, ring, svg, winding_road
from tests.importers.terrains import geotiff, hillside, serving_tiles, srtm, terrarium
from tests.importers.test_logs import LOGS
from tests.lab.test_log_checks import slalom

pytestmark = pytest.mark.filterwarnings("error")

INTRUDERS = ["", "0", "-", "nan", "1e999", "1e300", "1e-300", "999", "null", '"', "[]", "<g>", "\0"]
INTRUDERS += [",", ";", "\n", ":", "°", "(g)", "[data]", "٣"]
ROAD = winding_road(400, 15)


def mutated(text, dice):
    tokens = re.findall(r"[\d.]+|\w+|.", text, re.DOTALL)
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(tokens))
        tokens[at] = dice.choice([dice.choice(INTRUDERS), dice.choice(tokens), tokens[at] * 2])
    return "".join(tokens)


def fuzz(result_of, quick, make_case):
    """`make_case` turns dice into text, a suffix and options."""
    outcomes = set()
    for seed, dice in rounds(quick):
        text, suffix, options = make_case(dice)
        try:
            line = Track(result_of(text, suffix, **options).track).line
            outcomes.add(("track", bool(np.isfinite(line.xy).all() & np.isfinite(line.z).all())))
        except SandboxError as error:
            outcomes.add(("message", f"road{suffix}" in str(error)))
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        assert all(good for _, good in outcomes), f"seed {seed}"
    assert len(outcomes) == 2


def test_logs(result_of, tmp_path):
    samples = [(text[-900:], name[-4:]) for name, text in LOGS.items()]
    for name in ("units-row.csv", "session.vbo", "cones.csv"):
        lines = (CASES / name).read_text().splitlines()
        samples.append(("\n".join(lines[:16] + lines[16::3]), name[-4:]))
    rows = "".join(f"{x:.1f},{y:.1f},{x / 30:.1f},4,5,3\n" for x, y in ROAD)
    samples.append(("x,y,z,left,right,bank_deg\n" + rows, ".csv"))

    def case(dice):
        text, suffix = dice.choice(samples)
        return mutated(text, dice), suffix, {}

    def with_every_channel(text, suffix):
        (path := tmp_path / f"log{suffix}").write_text(text, encoding="utf-8")
        with suppress(SandboxError):
            log = read_log(path)
            for channel in filter(log.__contains__, CHANNELS):
                with suppress(SandboxError):
                    assert np.isfinite(log[channel]).all()
        return result_of(text, suffix)

    fuzz(with_every_channel, 15, case)


def test_logs_from_games(result_of, tmp_path):
    """With a column that is stuck, wild or missing, as well as with typos."""
    car, samples = load_car("rookie"), []
    for game in GAMES:
        lines = game(slalom()).splitlines()
        samples.append([line.split(",") for line in lines[:30] + lines[30::4]])

    def case(dice):
        rows = [list(row) for row in dice.choice(samples)]
        column, first = dice.randrange(len(rows[-1])), dice.choice([0, 1, 40, 200])
        cell, length = dice.choice([*INTRUDERS[:8], "-1e9", "3"]), dice.choice([1, 30, 999])
        for row in rows[first : first + length]:
            row[column : column + 1] = [cell]
        text = "\n".join(map(",".join, rows[: dice.choice([None] * 5 + [3, 45])]))
        return (mutated(text[:900], dice) + text[900:] if dice.random() < 0.3 else text), ".csv", {}

    def fitted_and_imported(text, suffix):
        (path := tmp_path / f"log{suffix}").write_text(text, encoding="utf-8")
        with suppress(SandboxError):
            stretches_of(read_log(path), car, 15)
        return result_of(text, suffix)

    fuzz(fitted_and_imported, 12, case)


def random_map(dice):
    """Ways that wander over a coarse grid, so that they fork, cross, overlap and double back."""
    place, size = Map(), dice.choice([3, 40, 150])
    kinds = dice.choice([["raceway"], ["residential", "service"], ["raceway", "primary"]])
    choices = {
        "oneway": ["yes", "-1", "no"],
        "name": ["Pit Lane", "A Street", "B Road", "Kart", ""],
        "width": ["7", "0", "wide", "999 ft"],
        "layer": ["1", "-1", "1;2"],
        "surface": ["dirt", "ice"],
        "bridge": ["yes", "no", "no"],
        "tunnel": ["yes", "no", "no"],
    }
    for _ in range(dice.randint(1, 9)):
        walk = [(dice.randint(-1, 1), dice.randint(-1, 1)) for _ in range(dice.randint(1, 7))]
        xy = np.cumsum(walk, axis=0) * size
        if dice.random() < 0.3:
            xy = (np.round(ring(dice.randint(1, 3), 8)) * size)[[*range(8), 0]]
        tags = {key: dice.choice(values) for key, values in choices.items() if dice.random() < 0.4}
        main = dice.choice(
            [{"highway": dice.choice(kinds)}] * 7
            + [{"building": "yes"}, {"natural": "water"}, {"natural": "coastline"}]
        )
        place.way(xy, **main | tags)
    members = [(dice.randint(1, 9), dice.choice(["", "pit_lane", "outer"])) for _ in range(3)]
    place.relations.append(
        (members, {"type": dice.choice(["circuit", "multipolygon"]), "building": "yes"})
    )
    return place


def test_routes_through_maps(result_of, tmp_path):
    (land := tmp_path / "land.tif").write_bytes(geotiff(hillside))

    def case(dice):
        place = random_map(dice)
        write, suffix = dice.choice(
            [(place.xml, ".osm"), (place.overpass, ".json"), (place.geojson, ".json")]
        )
        clicks = tuple(
            complex(dice.gauss(0, 99), dice.gauss(0, 99)) for _ in range(dice.randint(1, 4))
        )
        options = dice.choice(
            [{}, {}, {"via": ("A", "B")[: dice.randint(1, 2)]}, {"via_points": clicks}]
        )
        options["closed"] = dice.choice([None, None, None, True, False])
        options["heights"] = dice.choice([None, None, str(land)])
        return mutated(write(), dice) if dice.random() < 0.3 else write(), suffix, options

    fuzz(result_of, 12, case)


def test_files_of_heights(result_of, tmp_path):
    samples = [geotiff(hillside), geotiff(hillside, 32633, compression="tiff_lzw")]

    def case(dice):
        data = bytearray(dice.choice(samples))
        for _ in range(dice.randint(0, 3)):  # the tags are at one end or the other
            data[dice.randrange(-400, 400)] = dice.randrange(256)
        (tmp_path / "land.tif").write_bytes(data[: dice.choice([None] * 5 + [300])])
        return WRITERS[".kml"](ROAD), ".kml", {"heights": str(tmp_path / "land.tif")}

    fuzz(result_of, 12, case)


def test_srtm_tiles(result_of, tmp_path):
    tile = srtm(hillside)
    with zipfile.ZipFile(
        zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as file:
        file.writestr("N45E013.hgt", tile)
    samples = {".hgt.zip": zipped.getvalue(), ".hgt.gz": gzip.compress(tile, 1)}

    def case(dice):
        if dice.random() < 0.5:  # voids, pits and towers
            heights = np.frombuffer(tile, ">i2").copy()
            heights[:: dice.choice([1, 2, 7, 1201])] = dice.choice(
                [-32768, -9999, -8999, 8999, 32767]
            )
            suffix, data = ".hgt", heights.tobytes()
        else:
            suffix, data = dice.choice(list(samples.items()))
            end = dice.choice([slice(60), slice(-100, None)])  # where their headers are
            (data := bytearray(data))[end] = with_odd_bytes(data[end], dice)
        (path := tmp_path / f"N45E013{suffix}").write_bytes(data)
        return WRITERS[".kml"](ROAD), ".kml", {"heights": str(path)}

    fuzz(result_of, 6, case)


def test_answers_of_a_terrain_server(result_of, monkeypatch, home):
    tile = terrarium(hillside, 12, 2200, 1465)

    def case(dice):
        shutil.rmtree(home / "terrain", ignore_errors=True)
        if dice.random() < 0.5:
            server.body = with_odd_bytes(tile[:60], dice) + tile[60:]
        else:
            picture = Image.open(io.BytesIO(tile)).convert(dice.choice(["RGB", "L", "P", "RGBA"]))
            picture.paste(dice.randrange(1 << 24) if picture.mode == "RGB" else 0, (0, 0, 256, 99))
            picture.save(file := io.BytesIO(), "PNG", compress_level=1)
            server.body = file.getvalue()
        return WRITERS[".kml"](ROAD), ".kml", {"heights": "online"}

    with serving_tiles(monkeypatch) as server:
        fuzz(result_of, 6, case)


def test_lines_and_drawings(result_of):
    samples = [(write(ROAD), suffix) for suffix, write in WRITERS.items()] + [
        (as_csv(ROAD).replace("\n", ",4,5\n").replace("y,4,5", "y,left,right"), ".tsv"),
        (
            svg('<g transform="scale(2)"><path d="m0 0 c50 0 60 9 70 40a30 20 0 0 1-60 9z"/></g>'),
            ".SVG",
        ),
        (
            svg('<style>.a{fill:red}</style><path class="a" d="M0 0H99L40 70Z M5 2H93L40 66Z"/>'),
            ".svg",
        ),
    ]

    def case(dice):
        text, suffix = dice.choice(samples)
        return mutated(text, dice), suffix, {"length": 400}

    fuzz(result_of, 25, case)


def test_a_circuit_of_one_stub_of_pit_lane_is_refused_by_name(result_of):
    place, tags = Map(), {"highway": "raceway", "oneway": "no", "name": "Pit Lane"}
    place.way([(0, -3), (0, 0), (0, 3), (0, 0), (-3, 3)], **tags)
    place.relations.append(([], {"type": "circuit"}))
    with pytest.raises(SandboxError, match=r"road\.osm"):
        result_of(place.xml(), ".osm")
