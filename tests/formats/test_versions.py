from typing import ClassVar

import pytest

from sandbox import SandboxError, load_car, load_track, save_car, save_track
from sandbox.core.schema import Spec
from sandbox.formats.documents import from_table, to_table
from tests.formats.samples import FIXTURES

RELEASED = FIXTURES.parent / "released"


class Renamed(Spec):
    FORMAT = 4
    MIGRATIONS: ClassVar = {
        2: lambda table: {"kilometers": table["miles"] * 1.6},
        4: lambda table: {"meters": table["kilometers"] * 1000},
    }
    meters: float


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


def test_a_file_from_a_later_version_asks_for_an_upgrade():
    with pytest.raises(SandboxError, match=r"^a\.toml: .*newer than the format 4.*upgrade"):
        from_table({"format": 5}, Renamed, "a.toml")


@pytest.mark.parametrize(
    ("file", "load", "save"),
    [
        ("cars/heavy-pro", load_car, save_car),
        ("tracks/yard", load_track, save_track),
        ("tracks/my-wall", load_track, save_track),
    ],
)
def test_a_released_file_is_saved_whole_in_the_current_format(file, load, save, tmp_path):
    released = load(RELEASED / "home" / f"{file}.toml")
    save(released, tmp_path / "again.toml")
    assert (tmp_path / "again.toml").read_text("utf-8").startswith("format = 3\n")
    assert load(tmp_path / "again.toml") == released
