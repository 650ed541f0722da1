from math import hypot, radians, sin

import pytest

from sandbox.core.frame import Hit
from sandbox.modes.solo import JUDGED_RUN
from sandbox.race.events import TargetScored
from sandbox.race.judging import WORTH
from tests.game.driving import ring
from tests.race.paths import Puppet

PLAIN = ring(30.0)
DEEP = radians(-42)


def place(distance, offset):
    x, y, _ = PLAIN.pose_at(distance, offset)
    return {"x": x, "y": y}


CLIP = place(40, 2.5)
COURSE = ring(30.0, clips=[CLIP], zones=[{"points": [place(d, -2.5) for d in (120, 127, 134)]}])


def judged(mishap=lambda car: car, **how):
    how = {"angle": DEEP, "speed": 17.0} | how
    car = mishap(Puppet(COURSE, JUDGED_RUN).follow_road(-5, 80, **how))
    return car.follow_road(80, COURSE.length + 1, **how).referee


def marks(referee):
    return {category: round(referee.verdict.marks(category)) for category in WORTH}


def test_a_deep_fast_steady_drift_over_every_target_gets_full_marks():
    referee = judged()
    assert marks(referee) == {"line": 25, "angle": 25, "style": 40, "speed": 10}
    assert referee.laps[0].judged == referee.verdict.total
    assert referee.finished


@pytest.mark.parametrize(
    ("how", "suffers"),
    [
        ({"offset": -4.0}, "line"),
        ({"angle": radians(-22)}, "angle"),
        ({"angle": lambda time: radians(-52 + 12 * sin(12 * time))}, "style"),
        ({"speed": 9.0}, "speed"),
    ],
)
def test_each_fault_costs_its_own_category(how, suffers):
    lost = {category: WORTH[category] - got for category, got in marks(judged(**how)).items()}
    assert lost.pop(suffers) >= 4
    assert max(lost.values()) <= 1


def test_gripping_around_scores_little():
    assert judged(angle=0.0).verdict.total < 35


def test_every_lost_point_has_a_place_and_a_reason():
    verdict = judged(offset=-3.0, angle=radians(-25)).verdict
    assert sum(loss.points for loss in verdict.deductions) + verdict.total == pytest.approx(100)
    line = next(loss for loss in verdict.deductions if loss.category == "line")
    assert line.reason.startswith("Clip 1: ")
    assert (line.x, line.y) == pytest.approx((CLIP["x"], CLIP["y"]), abs=0.01)


def test_a_scrape_along_a_wall_costs_style_once_where_it_began():
    verdict = judged(lambda car: car.stay(0.5, hits=(Hit(True, 0, 0, 5000.0),))).verdict
    worst = verdict.deductions[0]
    assert (worst.reason, worst.points) == ("Hit a wall", 8)
    assert (worst.x, worst.y) == pytest.approx(COURSE.pose_at(80)[:2], abs=0.5)
    assert verdict.total == pytest.approx(92, abs=0.5)


def test_going_back_for_a_missed_target_earns_nothing():
    def again(car):
        return car.follow_road(80, 10, offset=-4.0).follow_road(10, 80, angle=DEEP)

    assert marks(judged(again, offset=-4.0))["line"] == marks(judged(offset=-4.0))["line"]


def test_each_target_is_scored_as_it_is_passed_and_the_scores_add_up_to_the_verdict():
    car = Puppet(COURSE, JUDGED_RUN).follow_road(-5, 55, angle=radians(-25))
    assert [(each.kind, each.number) for each in car.saw(TargetScored)] == [("clip", 1)]
    clip, zone = car.follow_road(55, COURSE.length + 1, angle=DEEP, speed=17.0).saw(TargetScored)
    assert (clip.remark, zone.remark) == ("averaged 25° of angle", "perfect")
    assert clip.points + zone.points == pytest.approx(car.referee.verdict.total)


def edge_course(**zone):
    ends = [place(130, -3), place(110, -3)]
    return ring(30.0, clips=[CLIP], zones=[{"points": ends, "edge": "right"} | zone])


def test_a_zone_follows_the_edge_and_has_its_name_and_weight():
    track = edge_course(name="The pier", weight=3.0)
    outer = 30 + track.widths_at(0)[1]
    assert [hypot(x, y) for x, y in track.zones[0].line] == pytest.approx([outer] * 21, abs=0.05)
    scored = Puppet(track, JUDGED_RUN).follow_road(-5, track.length + 1).saw(TargetScored)
    assert [(each.label, each.worth) for each in scored] == [("Clip 1", 25), ("The pier", 75)]


def test_a_deeper_zone_gives_full_marks_farther_from_the_edge():
    def line_marks(depth):
        track = edge_course(depth=depth)
        car = Puppet(track, JUDGED_RUN).follow_road(-5, track.length + 1, angle=DEEP)
        return car.referee.verdict.marks("line")

    assert line_marks(1.0) < 21
    assert line_marks(5.0) == pytest.approx(25, abs=0.3)
