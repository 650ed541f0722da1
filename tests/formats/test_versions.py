import json
import tomllib
from typing import Annotated, ClassVar, Literal

import pytest

from sandbox import CarSetup, SandboxError, TrackSpec, load_car, load_track, save_car, save_track
from sandbox.app.settings import Settings
from sandbox.core.schema import Since, Spec
from sandbox.editor.saving import Draft
from sandbox.formats.codes import share_code
from sandbox.formats.documents import from_table, to_table
from sandbox.game.records import Records
from tests.formats.samples import FIXTURES
from tests.formats.schema import format_1_fields

RELEASED = FIXTURES.parent / "released"


class Part(Spec):
    size: float = 1.0
    height: Annotated[float, Since(2)] = 0.0
    shape: Annotated[Literal["box", "ball"], Since(3, "ball")] = "box"


class Machine(Spec):
    parts: tuple[Part, ...] = ()
    spare: Annotated[Part | None, Since(2)] = None
    keys: Annotated[dict[str, int], Since(2, "horn")] = {}  # noqa: RUF012


class Renamed(Spec):
    MIGRATIONS: ClassVar = {
        2: lambda table: {"kilometers": table["miles"] * 1.6},
        4: lambda table: {"meters": table["kilometers"] * 1000},
    }
    meters: float


@pytest.mark.parametrize(
    ("machine", "version"),
    [
        (Machine(parts=[Part(size=2.0)], keys={"brake": 1}), 1),
        (Machine(parts=[Part(), Part(height=1.0)]), 2),
        (Machine(spare=Part()), 2),
        (Machine(keys={"horn": 1}), 2),
        (Machine(spare=Part(shape="ball")), 3),
    ],
)
@pytest.mark.parametrize("defaults", [True, False])
def test_a_value_is_saved_in_the_oldest_format_that_holds_it(machine, version, defaults):
    table = to_table(machine, "machine", defaults=defaults)
    assert table["format"] == version
    assert from_table(table, Machine, "machine") == machine


def test_newer_fields_at_their_defaults_are_left_out():
    table = to_table(Machine(parts=[Part()]), "machine")
    assert table == {"format": 1, "parts": [{"size": 1.0, "shape": "box"}], "keys": {}}


@pytest.mark.parametrize(
    "table",
    [
        {"miles": 1.0},
        {"format": 2, "kilometers": 1.6},
        {"Format": 3, "kilometers": 1.6},
        {"format": 4, "meters": 1600.0},
    ],
)
def test_an_old_file_goes_through_every_later_migration(table):
    value = from_table(table, Renamed, "old")
    assert to_table(value, "new") == {"format": 4, "meters": 1600.0}


def test_each_kind_of_file_counts_its_own_versions():
    assert from_table({"format": 4, "meters": 1.0}, Renamed, "a.toml").meters == 1
    with pytest.raises(SandboxError, match=r"^a\.toml: .*newer than the format 3.*upgrade"):
        from_table({"format": 4}, Machine, "a.toml")


@pytest.mark.parametrize("model", [CarSetup, TrackSpec, Settings, Records, Draft])
def test_all_that_the_first_release_cannot_read_is_marked_as_newer(model):
    """If this fails, mark the added field or choice with `Since`. Never remake the fixture."""
    released = json.loads((FIXTURES / "fields.json").read_text())[model.__name__]
    fields = format_1_fields(model)
    assert {key: rule for key, rule in fields.items() if not key.startswith("track.")} == released


@pytest.mark.parametrize(
    ("file", "load", "save"),
    [
        ("cars/heavy-pro", load_car, save_car),
        ("tracks/yard", load_track, save_track),
        ("tracks/my-wall", load_track, save_track),
    ],
)
def test_a_released_file_is_saved_again_as_the_release_saved_it(file, load, save, tmp_path):
    released = RELEASED / "home" / f"{file}.toml"
    save(load(released), tmp_path / "again.toml")
    again = (tmp_path / "again.toml").read_text("utf-8")
    assert tomllib.loads(again) == tomllib.loads(released.read_text("utf-8"))


def test_a_flat_tracks_code_is_of_version_1():
    assert share_code(load_track(RELEASED / "home/tracks/yard.toml")).startswith("DRIFT1:")
