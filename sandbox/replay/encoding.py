"""A replay as bytes.

    drift-sandbox replay 3      a line of text, with the format number
    zlib stream                 a line of JSON, each car's controls and poses, the keyframes
    SHA-256                     of all that comes before

Controls and poses are stored as changes from row to row, column by column and byte by byte, since
smooth driving then leaves little but zeros to compress.
"""

import hashlib
import io
import json
import re
import zlib
from collections.abc import Iterable
from itertools import cycle

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Table
from sandbox.formats.documents import from_table, to_table
from sandbox.formats.files import MEGABYTE
from sandbox.formats.privacy import for_sending, text_for_sending
from sandbox.formats.toml_files import check_size
from sandbox.formats.validation import validate
from sandbox.formats.versions import format_of
from sandbox.modes.mode import MAX_CARS
from sandbox.replay.model import (
    CONTROL_COLUMNS,
    MAX_ACTIONS,
    MAX_TICKS,
    POSE_SCALES,
    Replay,
    table_sizes,
)
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

MAX_BYTES = 64 * MEGABYTE
"""Of a file, and of what it unpacks to."""

_FIRST_LINE = re.compile(rb"drift-sandbox replay (\d{1,6})\n")
_DIGEST = hashlib.sha256().digest_size
# Each table's type, its columns, and how many times it is differenced.
_TABLES = {"controls": ("<i2", CONTROL_COLUMNS, 1), "poses": ("<i4", len(POSE_SCALES), 2)}


def encode(replay: Replay, *, with_track: bool = True) -> bytes:
    tables = (getattr(car, name) for car in replay.cars for name in _TABLES)
    return encode_in_pieces(replay, tables, [replay.keyframes], with_track=with_track)


def encode_in_pieces(
    replay: Replay, tables: Iterable[bytes], keyframes: Iterable[bytes], *, with_track: bool = True
) -> bytes:
    """For a long race, which is tens of megabytes before it is compressed.

    The replay gives only the header. `tables` has each car's controls, then its poses.
    """
    header = json.dumps(_header(replay, with_track), separators=(",", ":"))
    check_size(header, "This replay")
    file, packer = io.BytesIO(), zlib.compressobj()
    file.write(b"drift-sandbox replay %d\n" % format_of(Replay).newest)
    file.write(packer.compress(f"{header}\n".encode()))
    for table, form in zip(tables, cycle(_TABLES.values())):
        file.write(packer.compress(_to_differences(table, *form)))
    file.writelines(map(packer.compress, keyframes))
    file.write(packer.flush())
    file.write(hashlib.sha256(file.getbuffer()).digest())
    return file.getvalue()


def decode(data: bytes, source: object, track: TrackSpec | None = None) -> Replay:
    """Give `track` for a replay that was encoded without one."""
    first_line = _FIRST_LINE.match(data)
    if first_line is None:
        raise SandboxError(f"{source}: not a Drift Sandbox replay, or its beginning is damaged")
    version = format_of(Replay).check(int(first_line[1]), source)
    if hashlib.sha256(data[:-_DIGEST]).digest() != data[-_DIGEST:]:
        raise SandboxError(f"{source}: the replay is damaged or cut short: its checksum is wrong")
    try:
        fields = _unpack(data[first_line.end() : -_DIGEST], version, source)
        _read_setups(fields, source)
        fields["track"] = track or from_table(fields["track"], TrackSpec, source)
    except (zlib.error, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise SandboxError(f"{source}: the replay is damaged: it cannot be unpacked") from None
    return validate(fields, Replay, source)


def _header(replay: Replay, with_track: bool) -> Table:
    """The track and the setups are written as in their own files, each with its own format.

    Any replay may be sent, so none holds a street's name or a file's path.
    """
    fields = replay.model_dump(
        mode="json",
        exclude={
            "track": True,
            "keyframes": True,
            "cars": {"__all__": {"setup", *_TABLES}},
            "actions": {"__all__": {"car"}},
        },
        exclude_defaults=True,
    )
    if with_track:
        fields["track"] = to_table(for_sending(replay.track), replay.track.name, defaults=False)
    setups = [to_table(for_sending(car.setup), car.setup.name) for car in replay.cars]
    for car_fields, setup in zip(fields["cars"], setups, strict=True):
        car_fields["setup"] = setup
        for lap in car_fields.get("laps", ()):
            if lap.get("void"):  # earlier versions named the street that was taken
                lap["void"] = text_for_sending(lap["void"], replay.track)
    # Dragging a slider makes many setups, so each gives only the sections that it changes.
    for action, action_fields in zip(replay.actions, fields.get("actions", ()), strict=True):
        if action.car:
            before, after = (
                setups[action.car_index],
                to_table(for_sending(action.car), action.car.name),
            )
            changed = (key for key in before | after if before.get(key) != after.get(key))
            action_fields["car"] = {key: after.get(key) for key in changed}
            setups[action.car_index] = after
    return fields


def _unpack(packed: bytes, version: int, source: object) -> Table:
    unpacked = zlib.decompressobj().decompress(packed, MAX_BYTES + 1)
    if len(unpacked) > MAX_BYTES:
        raise SandboxError(f"{source}: too large; it unpacks to over {MAX_BYTES / MEGABYTE:g} MB")
    stream = io.BytesIO(unpacked)
    header = stream.readline().decode()
    check_size(header, source)
    fields = format_of(Replay).migrate(json.loads(header), version, source)
    ticks = fields["ticks"]
    if type(ticks) is not int or not 0 <= ticks <= MAX_TICKS or len(fields["cars"]) > MAX_CARS:
        raise ValueError("no such size")
    for car in fields["cars"]:
        for (name, form), size in zip(_TABLES.items(), table_sizes(ticks), strict=True):
            car[name] = _from_differences(stream.read(size), *form)
    # Format 1 ends with hashes of the state instead, which match only on the same processor.
    return fields | {"keyframes": stream.read() if version > 1 else b""}


def _read_setups(fields: Table, source: object) -> None:
    setups = [car["setup"] for car in fields["cars"]]
    for car in fields["cars"]:
        car["setup"] = from_table(car["setup"], CarSetup, source)
    for action in fields.get("actions", [])[:MAX_ACTIONS]:
        if "car" in action:
            index = action.get("car_index", 0)
            sections = (setups[index] | action["car"]).items()
            setups[index] = {key: value for key, value in sections if value is not None}
            action["car"] = from_table(setups[index], CarSetup, source)


def _to_differences(table: bytes, dtype: str, columns: int, order: int) -> bytes:
    rows = np.frombuffer(table, dtype).reshape(-1, columns)
    for _ in range(order):
        rows = np.diff(rows, axis=0, prepend=np.zeros((1, columns), dtype))
    return rows.view(np.uint8).T.tobytes()


def _from_differences(data: bytes, dtype: str, columns: int, order: int) -> bytes:
    planes = np.frombuffer(data, np.uint8).reshape(columns * np.dtype(dtype).itemsize, -1)
    rows = np.frombuffer(planes.T.tobytes(), dtype).reshape(-1, columns)
    for _ in range(order):
        rows = rows.cumsum(axis=0, dtype=dtype)
    return rows.tobytes()
