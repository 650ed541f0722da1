"""Hypothesis strategies that damage a file, by its bytes or by its values."""

import copy

from hypothesis import strategies as st

_SPLINTERS = [b"", b"\n", b'"', b"[", b"]", b"{", b"=", b",", b";", b"-", b".", b"9", b"e9", b"\0"]
ODD_VALUES = [0, -1, 1e-9, 1e308, 10**30, float("nan"), True, "", "ICE", "\n", [], {}, [{}], [[]]]


@st.composite
def damaged_bytes(draw, original):
    data = bytearray(original)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.randoms(use_true_random=False)).randrange(len(data) + 1)
        length = draw(st.sampled_from([0, 1, 1, 2, 20, len(data)]))
        data[start : start + length] = draw(st.sampled_from(_SPLINTERS) | st.binary(max_size=3))
    return bytes(data)


@st.composite
def damaged_table(draw, original):
    """Values are dropped, doubled, scaled, borrowed from elsewhere or replaced by odd ones."""
    table = copy.deepcopy(original)
    for _ in range(draw(st.integers(1, 3))):
        slots = list(slots_in(table))
        holder, key = draw(st.sampled_from(slots))
        harm = draw(st.sampled_from(["scale", "scale", "borrow", "drop", "double", "odd"]))
        if harm == "drop":
            del holder[key]
        elif harm == "double" and isinstance(holder, list):
            holder.insert(key, copy.deepcopy(holder[key]))
        elif harm == "odd":
            holder[key] = copy.deepcopy(draw(st.sampled_from(ODD_VALUES)))
        elif harm == "scale" and isinstance(holder[key], float):
            holder[key] *= draw(st.sampled_from([0, -1, 0.3, 0.7, 1.5, 3, 30]))
        else:
            alike = [other[at] for other, at in slots if type(other[at]) is type(holder[key])]
            holder[key] = copy.deepcopy(draw(st.sampled_from(alike)))
    return table


def slots_in(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from slots_in(holder[key])
