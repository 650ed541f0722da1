"""Seeded damage for fuzz tests. DRIFT_SANDBOX_FUZZ_SECONDS gives each that much CPU time."""

import copy
import os
import random
import time
import tomllib
from itertools import count

import tomlkit

_ODD_VALUES = [
    *(0, -1, 1, 2, 3, 99.0, 1e-9, 1e5, -1e5, 1e308, 10**30, float("nan"), float("inf")),
    *("", "ICE", "\n", "reset", "rewind", "line-up", "race", "judged", "line", "car", "\x1b[2J"),
    *(True, [], {}, [{}], [[]]),
]
ONLY_IN_JSON = (None, "\ud800")
_SYNTAX = [b"", b"\n", b'"', b"[", b"]", b"{", b"=", b",", b";", b"-", b".", b"9", b"e9", b"\0"]


def rounds(quick):
    """Each round has dice of its own, so that a failure can be repeated from its number alone."""
    began, seconds = time.process_time(), float(os.environ.get("DRIFT_SANDBOX_FUZZ_SECONDS", 0))
    for number in count():
        if number >= quick and time.process_time() - began >= seconds:
            print(f"{number} rounds, {time.process_time():.0f} s of CPU")
            return
        yield number, random.Random(number)


def damaged(path, quick):
    """The file's bytes, over and over: with typos, or for TOML also with odd values."""
    original = path.read_bytes()
    for number, dice in rounds(quick):
        if path.suffix == ".toml" and number % 2:
            yield tomlkit.dumps(with_odd_values(tomllib.loads(original.decode()), dice)).encode()
        else:
            yield with_typos(original, dice)


def with_odd_values(table, dice, also=()):
    """Values are dropped, doubled, scaled, borrowed from elsewhere or replaced by odd ones.

    Shallow keys are as likely to be hit as the many deep ones.
    """
    table = copy.deepcopy(table)
    for _ in range(dice.randint(1, 2)):
        part = dice.choice([table, *(v for v in table.values() if v and type(v) in (dict, list))])
        holder, key = dice.choice(list(_slots_in(part)))
        value, harm = holder[key], dice.choice(["drop", "double", "borrow", *["scale", "odd"] * 2])
        if harm == "drop":
            del holder[key]
        elif harm == "double" and isinstance(holder, list):
            holder.insert(key, copy.deepcopy(value))
        elif harm == "borrow":
            alike = [each[at] for each, at in _slots_in(table) if type(each[at]) is type(value)]
            holder[key] = copy.deepcopy(dice.choice(alike))
        elif harm == "scale" and type(value) in (int, float):
            holder[key] *= dice.choice([0, -1, 0.3, 0.7, 2, 30])
        else:
            holder[key] = copy.deepcopy(dice.choice([*_ODD_VALUES, *also]))
    return table


def _slots_in(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _slots_in(holder[key])


def with_odd_bytes(data, dice):
    """Bytes are overwritten where they stand, and the end may be cut off."""
    copied = bytearray(data)
    for _ in range(dice.choice([1, 3, 100])):
        copied[dice.randrange(len(copied))] = dice.choice([0, 127, 255, dice.randrange(256)])
    return bytes(copied[: dice.choice([None, None, None, dice.randrange(len(copied))])])


def with_typos(data, dice):
    """Stretches are deleted, or replaced by punctuation or random bytes."""
    copied = bytearray(data)
    for _ in range(dice.randint(1, 3)):
        start, length = dice.randint(0, len(copied)), dice.choice([0, 1, 1, 2, 20, len(data)])
        copied[start : start + length] = dice.choice([*_SYNTAX, *map(dice.randbytes, (1, 2, 3))])
    return bytes(copied)
