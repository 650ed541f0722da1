"""Whatever is typed about a car gives one that drives, or a message."""

from sandbox import SandboxError, Session
from sandbox.lab.own_car.estimate import estimate_car
from sandbox.lab.own_car.figures import Figures, read_figures
from tests.formats.fuzzing import rounds
from tests.formats.test_fuzzed_files import assert_drives

TYPED = {
    "name": "Coupe", "mass": "2,700 lb", "power": "205 hp @ 7000 rpm", "tires": "215/45R17 87W",
    "torque": "156 lb-ft at 6400", "rear_tires": "245/40 ZR18", "front_weight": "53:47",
    "wheelbase": "101.2 in", "gears": "3,6; 2,2; 1,5; 1", "final_drive": "4.1:1", "redline": "7400",
    "springs": "8 kg/mm", "rear_springs": "340 lb/in", "motion_ratio": "0.95",
}  # fmt: skip
SLIPS = ["", *"0129.,:;/@ -e^°%\"'²½٣\n\0", "e999", "00", "kg", "m", "db", "degc", "per ", "\ud800"]


def test_a_form_with_slips_of_the_finger():
    made = 0
    for number, dice in rounds(150):
        texts = dict(TYPED)
        for key in dice.choices(list(texts), k=dice.randint(1, 3)):
            text, at = texts[key], dice.randint(0, len(texts[key]))
            slipped = text[:at] + dice.choice(SLIPS) + text[at + dice.choice([0, 1, 99]) :]
            texts[key] = dice.choice([slipped] * 4 + ["", dice.choice(list(TYPED.values()))])
        try:
            car = estimate_car(Figures(**read_figures(texts, str)))
        except SandboxError as error:
            message = str(error)
        else:
            assert_drives(Session(car, speed=20.0))
            made += 1
            continue
        assert message.isprintable(), number
    assert 0.1 < made / number < 0.8
