"""Opens XML, JSON and archives, and refuses those that would swell past the limits."""

import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.parsers import expat

from sandbox.core.errors import SandboxError
from sandbox.formats.files import MEGABYTE, decoded, read_any_text, read_bytes
from sandbox.importers.source import MAX_SOURCE_BYTES, MAX_SOURCE_POINTS, check_count

_DAMAGED = (OSError, EOFError, ValueError, RuntimeError, zlib.error)


def parse_xml(
    data: bytes,
    on_start: Callable[[str, dict[str, str]], object],
    on_end: Callable[[str], object],
    on_text: Callable[[str], object],
) -> None:
    """Streams the elements. Tags come in lowercase, without any namespace prefix."""
    check_count(data.count(b"<"), 16 * MAX_SOURCE_POINTS, "tags")
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: on_start(_local(tag), attributes)
    parser.EndElementHandler = lambda tag: on_end(_local(tag))
    parser.CharacterDataHandler = on_text
    parser.EntityDeclHandler = _refuse_entity
    try:
        parser.Parse(decoded(data).lstrip(), True)  # expat itself knows no multibyte encoding
    except expat.ExpatError as error:
        raise SandboxError(f"not well-formed XML: {error}") from None


def _local(tag: str) -> str:
    return tag.rpartition(":")[2].lower()


def _refuse_entity(name: str, *_: object) -> None:
    """An entity can name another file, or swell to any size."""
    raise SandboxError(f"it defines the XML entity {name[:40]!r}; save it as a plain file")


def load_json(path: Path) -> Any:
    text = read_any_text(path, MAX_SOURCE_BYTES // 2)
    check_count(text.count("["))
    check_count(text.count(","), 8 * MAX_SOURCE_POINTS, "values")
    try:
        return json.loads(text)
    except ValueError as error:
        raise SandboxError(f"not well-formed JSON: {error}") from None
    except RecursionError:
        raise SandboxError("it is nested too deeply to be a map") from None


def read_gzipped(path: Path) -> bytes:
    try:
        with gzip.open(io.BytesIO(read_bytes(path, MAX_SOURCE_BYTES))) as file:
            return _unpacked(file.read(MAX_SOURCE_BYTES + 1))
    except _DAMAGED:
        raise SandboxError("it is not a gzip file, or it is damaged") from None


def read_zipped(path: Path, suffix: str) -> bytes:
    """The first file with this ending in a zip archive."""
    data = read_bytes(path, MAX_SOURCE_BYTES)
    check_count(data.count(b"PK\1\2"), 10_000, "files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.infolist():
                if member.filename.lower().endswith(suffix):
                    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        # The other methods ignore the size given to read().
                        raise SandboxError("it is packed in an unusual way; unpack it first")
                    with archive.open(member) as file:
                        return _unpacked(file.read(MAX_SOURCE_BYTES + 1))
    except (zipfile.BadZipFile, *_DAMAGED):
        raise SandboxError("it is not a zip archive, or it is damaged") from None
    raise SandboxError(f"there is no {suffix} file inside it")


def check_pbf_size(data: bytes, limit: int) -> None:
    """osmium would unpack every block. Each is a zlib stream, which is tried here first."""
    left = limit
    for block in re.finditer(
        rb"OSM(?:Data|Header).{0,40}?\x1a[\x80-\xff]{0,4}[\0-\x7f]", data, re.DOTALL
    ):
        with suppress(zlib.error):  # osmium will say what is wrong
            left -= len(zlib.decompressobj().decompress(memoryview(data)[block.end() :], left + 1))
        if left < 0:
            raise _too_large(limit)


def _too_large(limit: int) -> SandboxError:
    return SandboxError(f"it unpacks to more than the limit of {limit // MEGABYTE} MB")


def _unpacked(data: bytes) -> bytes:
    if len(data) > MAX_SOURCE_BYTES:
        raise _too_large(MAX_SOURCE_BYTES)
    return data
