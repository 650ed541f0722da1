"""A replay as bytes.

    drift-sandbox replay 1      a line of text, with the format number
    zlib stream                 a line of JSON, then the controls, the poses and the hashes
    SHA-256                     of all that comes before

Tables are stored as changes from row to row, column by column and byte by byte, since smooth
driving then leaves little but zeros to compress.
"""

import hashlib
import json
import re
import zlib
from typing import Any

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.files import MEGABYTE
from sandbox.formats.toml_files import check_size
from sandbox.formats.validation import validate
from sandbox.formats.versions import Format
from sandbox.replay import quantize
from sandbox.replay.model import MAX_ACTIONS, MAX_TICKS, POSE_SCALES, Replay, table_sizes
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

MAX_BYTES = 20 * MEGABYTE
"""Of a file, and of what it unpacks to."""

_FIRST_LINE = re.compile(rb"drift-sandbox replay (\d{1,6})\n")
_DIGEST = hashlib.sha256().digest_size
# Each table's type, its columns, and how many times it is differenced.
_TABLES = {
    "controls": ("<i2", quantize.COLUMNS, 1),
    "poses": ("<i4", len(POSE_SCALES), 2),
    "hashes": ("<u4", 1, 0),
}


def encode(replay: Replay, *, with_track: bool = True) -> bytes:
    left_out = {*_TABLES} if with_track else {*_TABLES, "track"}
    fields = replay.model_dump(mode="json", exclude=left_out, exclude_none=True)
    _shorten_setups(fields)
    header = json.dumps(fields, separators=(",", ":"))
    check_size(header, "This replay")
    tables = b"".join(_squeeze(getattr(replay, name), *form) for name, form in _TABLES.items())
    data = b"drift-sandbox replay %d\n" % 1 + zlib.compress(header.encode() + b"\n" + tables)
    return data + hashlib.sha256(data).digest()


def decode(data: bytes, source: object, track: TrackSpec | None = None) -> Replay:
    """Give `track` for a replay that was encoded without one."""
    first_line = _FIRST_LINE.match(data)
    if first_line is None:
        raise SandboxError(f"{source}: not a Drift Sandbox replay, or its beginning is damaged")
    Format(1, {}).check(int(first_line[1]), source)
    if hashlib.sha256(data[:-_DIGEST]).digest() != data[-_DIGEST:]:
        raise SandboxError(f"{source}: the replay is damaged or cut short: its checksum is wrong")
    try:
        fields = _unpack(data[first_line.end() : -_DIGEST], source)
        _complete_setups(fields, source)
    except (zlib.error, ValueError, KeyError, TypeError, RecursionError):
        raise SandboxError(f"{source}: the replay is damaged: it cannot be unpacked") from None
    return validate(fields | {"track": track} if track else fields, Replay, source)


def _unpack(packed: bytes, source: object) -> dict[str, Any]:
    unpacked = zlib.decompressobj().decompress(packed, MAX_BYTES + 1)
    if len(unpacked) > MAX_BYTES:
        raise SandboxError(f"{source}: too large; it unpacks to over {MAX_BYTES / MEGABYTE:g} MB")
    header, _, tables = unpacked.partition(b"\n")
    check_size(header.decode(), source)
    fields = json.loads(header)
    ticks = fields["ticks"]
    if type(ticks) is not int or not 0 <= ticks <= MAX_TICKS:
        raise ValueError("no length")
    if len(tables) != sum(table_sizes(ticks)):
        raise ValueError("tables of another length")
    for (name, form), size in zip(_TABLES.items(), table_sizes(ticks), strict=True):
        fields[name], tables = _expand(tables[:size], *form), tables[size:]
    return dict(fields)


def _shorten_setups(fields: dict[str, Any]) -> None:
    """Dragging a slider makes many setups. Each keeps only the sections that it changes."""
    before = fields["car"]
    for action in fields["actions"]:
        if car := action.get("car"):
            action["car"] = {name: value for name, value in car.items() if value != before[name]}
            before = car


def _complete_setups(fields: dict[str, Any], source: object) -> None:
    car = validate({**fields["car"]}, CarSetup, source)
    for action in fields["actions"][:MAX_ACTIONS]:
        if "car" in action:
            action["car"] = car = validate({**dict(car), **action["car"]}, CarSetup, source)


def _squeeze(table: bytes, dtype: str, columns: int, order: int) -> bytes:
    rows = np.frombuffer(table, dtype).reshape(-1, columns)
    for _ in range(order):
        rows = np.diff(rows, axis=0, prepend=np.zeros((1, columns), dtype))
    return rows.view(np.uint8).T.tobytes()


def _expand(squeezed: bytes, dtype: str, columns: int, order: int) -> bytes:
    planes = np.frombuffer(squeezed, np.uint8).reshape(columns * np.dtype(dtype).itemsize, -1)
    rows = np.frombuffer(planes.T.tobytes(), dtype).reshape(-1, columns)
    for _ in range(order):
        rows = rows.cumsum(axis=0, dtype=dtype)
    return rows.tobytes()
