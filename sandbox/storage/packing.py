"""A whole track as a few checksummed bytes, for share codes and cards: JSON in gzip."""

import json
import zlib

from sandbox.core.errors import SandboxError
from sandbox.storage.documents import from_table, to_table
from sandbox.storage.toml_files import MAX_BYTES, check_size
from sandbox.track.spec import TrackSpec

_GZIP = 31


def pack(track: TrackSpec) -> bytes:
    table = to_table(track, track.name, defaults=False)
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    check_size(text, track.name)
    return zlib.compress(text.encode(), level=9, wbits=_GZIP)


def unpack(data: bytes, source: object) -> TrackSpec:
    """Whatever follows the end of the packed track is ignored."""
    inflater = zlib.decompressobj(_GZIP)
    try:
        unpacked = inflater.decompress(data, MAX_BYTES + 1)
        text = unpacked.decode(errors="replace")
        check_size(text, source)
        if not inflater.eof:
            raise SandboxError(f"{source}: it is cut short or damaged; ask for a whole copy")
        table = json.loads(text)
    except (zlib.error, ValueError, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise SandboxError(f"{source}: it is damaged; ask for another copy")
    return from_table(table, TrackSpec, source)
