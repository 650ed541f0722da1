import base64
import gzip
import json
import zlib

from sandbox import SandboxError, load_car, load_track
from sandbox.formats.codes import from_code, share_code
from sandbox.formats.packing import VOCABULARY
from sandbox.track.event import ClubEvent
from tests.formats.fuzzing import ONLY_IN_JSON, rounds, with_odd_bytes, with_odd_values
from tests.formats.samples import FIXTURES


def test_a_damaged_code_opens_as_something_that_can_be_shared_again_or_says_why_not():
    values = [load_track(FIXTURES / "track.toml"), load_track("mountain-pass"), load_car("pro")]
    event = ClubEvent(mode="time", car=load_car("rally"))
    values.append(load_track("cone-yard").model_copy(update={"event": event}))
    codes, opened = [share_code(value) for value in values], 0
    for number, dice in rounds(150):
        code = codes[number % len(codes)]
        prefix, _, digits = code.partition(":")
        text = zlib.decompressobj(zdict=VOCABULARY).decompress(base64.b64decode(digits + "=="))
        if (harm := dice.random()) < 0.2:
            code = with_odd_bytes(code.encode(), dice).decode(errors="replace")
        else:  # under a sound checksum
            table = with_odd_values(json.loads(text), dice, ONLY_IN_JSON)
            text = with_odd_bytes(text, dice) if harm < 0.4 else json.dumps(table).encode()
            code = f"{prefix}:{base64.b64encode(gzip.compress(text, 1)).decode()}"
        try:
            value = from_code(code, "Pasted")
        except SandboxError as error:
            message = str(error)
        else:
            assert from_code(share_code(value)) == value, number
            opened += 1
            continue
        assert message.startswith("Pasted: "), number
        assert message.encode().decode().replace("\n", "").isprintable(), number
    assert 0.05 < opened / number < 0.6
