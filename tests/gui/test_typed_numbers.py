import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.typed_numbers import readings
from sandbox.lab.fields import with_unit


@given(st.floats(-1e7, 1e7), st.sampled_from(["", "kg", "°", "%", "N m", "kg m²", "1/rad"]))
def test_whatever_the_game_prints_is_read_back(value, unit):
    for style in ("z,.6g", "+,.0f", ",.3f"):
        printed = format(value, style)
        for text in (printed, printed.replace("-", "−")):
            assert readings(with_unit(text, unit), unit)[0] == float(printed.replace(",", ""))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1,190", [1190, 1.19]), ("0,350", [0.35]), ("12,5", [12.5]), ("1190,500", [1190.5]),
        ("1\u202f190,5", [1190.5]), ("1'190", [1190]), ("1.190,5", [1190.5]), (" .5KG ", [0.5]),
        ("\uff11\uff12", [12]), ("1,19,0", []), ("1 2", []), ("nan", []), ("1_0", []), ("5 lb", []),
    ],
)  # fmt: skip
def test_other_ways_of_writing_a_number(text, numbers):
    assert readings(text, "kg") == numbers
