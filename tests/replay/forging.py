"""What a forger can do: any contents, under a right checksum."""

import hashlib
import zlib
from pathlib import Path

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1" / "run.replay"


def sealed(contents, version=2):
    data = b"drift-sandbox replay %d\n" % version + zlib.compress(contents, 1)
    return data + hashlib.sha256(data).digest()


def contents_of(data):
    return zlib.decompress(data.partition(b"\n")[2][:-32])


def with_byte_changed(data, index):
    return data[:index] + bytes([data[index] ^ 0x10]) + data[index:][1:]
