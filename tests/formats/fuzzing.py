"""Seeded damage for fuzz tests. DRIFT_SANDBOX_FUZZ_SECONDS makes each go on for that long."""

import copy
import os
import random
import time
from itertools import count

from tests.formats.mutants import ODD_VALUES, slots_in

_WORDS = ["reset", "rewind", "line-up", "race", "judged", "line", "car", "\x1b[2J", "\ud800"]
_ODDITIES = [*ODD_VALUES, *_WORDS, None, 1, 2, 3, 99.0, 1e5, -1e5, float("inf")]


def rounds(quick):
    """Each round has dice of its own, so that a failure can be repeated from its number alone."""
    began, seconds = time.monotonic(), float(os.environ.get("DRIFT_SANDBOX_FUZZ_SECONDS", 0))
    for number in count():
        if number >= quick and time.monotonic() - began >= seconds:
            print(f"{number} rounds, {time.process_time():.0f} s of CPU")
            return
        yield number, random.Random(number)


def with_odd_values(table, dice):
    """Shallow keys are as likely to be hit as the many deep ones."""
    table = copy.deepcopy(table)
    for _ in range(dice.randint(1, 2)):
        part = dice.choice([table, *(v for v in table.values() if v and type(v) in (dict, list))])
        holder, key = dice.choice(list(slots_in(part)) or [(table, "format")])
        harm = dice.random()
        if harm < 0.15 and part:
            del holder[key]
        elif harm < 0.5 and part and type(holder[key]) in (int, float):
            holder[key] *= dice.choice([0, -1, 2, 0.5, 30])
        else:
            holder[key] = copy.deepcopy(dice.choice(_ODDITIES))
    return table


def with_odd_bytes(data, dice):
    damaged = bytearray(data)
    for _ in range(dice.choice([1, 3, 100])):
        damaged[dice.randrange(len(damaged))] = dice.choice([0, 127, 255, dice.randrange(256)])
    return bytes(damaged[: dice.choice([None, None, None, dice.randrange(len(damaged))])])
