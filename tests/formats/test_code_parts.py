import random
import textwrap

import pytest

from sandbox import SandboxError, load_track
from sandbox.formats.code_parts import MissingPartsError, PartCollector, in_parts
from sandbox.formats.codes import from_code, share_code
from tests.formats.fuzzing import rounds, with_typos
from tests.formats.samples import loop


def littered(seed):
    dice = random.Random(seed)
    return loop(props=[{"x": dice.uniform(0, 999), "y": dice.uniform(0, 999)} for _ in range(550)])


TRACK = littered(1)
PARTS = in_parts(share_code(TRACK))


def chat(messages):
    return "".join(f"Mika K. — Today at 20:{n:02}\n{text}\n" for n, text in enumerate(messages))


def test_only_a_long_code_is_split_and_each_part_fits_a_message():
    assert in_parts(short := share_code(loop())) == [short]
    assert len(PARTS) == 3
    for length in range(1980, 6000, 7):
        assert max(map(len, in_parts("DRIFT3:" + "A" * length))) < 2000


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 1, 2, 0, 2)])
@pytest.mark.parametrize(
    "dress", [str, "```{}```".format, lambda part: textwrap.indent(textwrap.fill(part), "> ")]
)
def test_parts_open_in_any_order_with_chat_between_them(order, dress):
    assert from_code(chat(dress(PARTS[index]) for index in order)) == TRACK


def test_a_saved_chat_opens_wherever_a_track_is_taken(tmp_path):
    (tmp_path / "chat.txt").write_text(chat(reversed(PARTS)), "utf-16")
    assert load_track(tmp_path / "chat.txt") == load_track(" ".join(PARTS)) == TRACK


def test_parts_may_come_one_at_a_time_among_those_of_another_code():
    collector = PartCollector()
    for part, missing in ((PARTS[2], "1, 2"), (in_parts(share_code(littered(2)))[0], "2, 3")):
        with pytest.raises(MissingPartsError, match=f"missing: {missing}$"):
            from_code(part, parts=collector)
    assert from_code(chat(PARTS[:2]), parts=collector) == TRACK


def test_a_part_that_was_cut_short_is_asked_for_again():
    with pytest.raises(SandboxError, match=r"missing: 2$"):
        from_code(chat([PARTS[0], PARTS[1][:900], PARTS[2]]))
    with pytest.raises(SandboxError, match="cut short"):
        from_code(PARTS[1][:900])


def test_damaged_parts_give_the_very_track_or_a_message():
    for number, dice in rounds(100):
        text = with_typos(chat(PARTS).encode(), dice).decode(errors="replace")
        try:
            assert from_code(text, "Pasted") == TRACK, number
        except SandboxError as error:
            message = str(error)
            assert message.startswith("Pasted: "), number
