"""The judges of a tandem run, shown made-up frames of two cars on a ring."""

import random
from cmath import rect
from math import radians

import pytest
import shapely

from sandbox.core.clock import TICK
from sandbox.core.frame import Hit
from sandbox.race.tandem import TandemJudge, body_gap
from sandbox.sim.session import Session
from tests.game.driving import ring, rookie

TRACK = ring(30.0, clips=[{"x": 0.0, "y": 25.0}])
BODY, RESTING = rookie().body, Session(rookie(), TRACK).frame
SPEED = 15.0
TOUCH = (Hit(False, 0.0, 0.0, 500.0, car=0),)


def car(distance, angle=35.0, offset=0.0, wheels_off=0, speed=SPEED, hits=()):
    x, y, heading = TRACK.pose_at(distance, offset)
    wheels = tuple(w._replace(on_road=i >= wheels_off) for i, w in enumerate(RESTING.wheels))
    place = {"x": x, "y": y, "distance": distance % TRACK.length, "offset": offset}
    motion = {"heading": heading + radians(angle), "drift_angle": -radians(angle), "speed": speed}
    return RESTING._replace(**place, **motion, wheels=wheels, hits=hits)


def judged(lead=lambda time: {}, chase=lambda time: {}, behind=6.0, recorded=False):
    """Each function gives what is unusual about its car at a time."""
    judge, time = TandemJudge(TRACK, (BODY, BODY), 0, recorded=recorded), 0.0
    while not judge.result:
        time += TICK
        places = {"distance": SPEED * time - 5}, {"distance": SPEED * time - 5 - behind}
        judge.update(car(**places[0] | lead(time)), car(**places[1] | chase(time)))
    return judge.result


def between(start, end, **changes):
    return lambda time: changes if start < time < end else {}


def spinning(time):
    return {"angle": 35.0 + 100 * max(time - 5, 0)}


def test_the_gap_is_that_between_the_outlines():
    luck = random.Random(1)
    for _ in range(100):
        frames = [
            car(luck.uniform(0, 12), luck.uniform(-90, 90), luck.uniform(-4, 4)) for _ in "ab"
        ]
        corners = [
            [complex(f.x, f.y) + complex(*c) * rect(1, f.heading) for c in BODY.outline]
            for f in frames
        ]
        first, second = (
            shapely.MultiPoint([(c.real, c.imag) for c in each]).convex_hull for each in corners
        )
        if not first.intersects(second):
            gap = body_gap(frames[0], BODY, frames[1], BODY)
            assert gap == pytest.approx(first.distance(second))
    assert body_gap(car(0, 0), BODY, car(4, 0, 0.5), BODY) < 0


def test_a_close_chase_that_copies_the_lead_earns_nearly_all():
    run = judged()
    assert run.finished
    assert run.chase_score > 97
    assert run.gap == pytest.approx(body_gap(car(6), BODY, car(0), BODY), abs=0.05)
    assert run.samples[-1].distance == pytest.approx(TRACK.length, abs=2)


@pytest.mark.parametrize(
    ("category", "changes"),
    [
        ("closeness", {"behind": 14.0}),
        ("angle", {"chase": between(0, 99, angle=17.0)}),
        ("line", {"chase": between(0, 99, offset=-3.5)}),
        ("transitions", {"chase": between(0, 1.5, angle=10.0)}),
    ],
)
def test_the_chase_is_told_where_it_lost_most(category, changes):
    run = judged(**changes)
    assert run.chase_deductions[0].category == category
    assert run.chase_score < 94


@pytest.mark.parametrize("role", ["lead", "chase"])
@pytest.mark.parametrize(
    ("reason", "mistake"),
    [
        ("spun", spinning),
        ("straightened in a corner", between(4, 8, angle=2.0)),
        ("drifted the wrong way", between(4, 8, angle=-20.0)),
        ("put two wheels off the road", between(4, 5.5, wheels_off=2)),
    ],
)
def test_a_fault_scores_nothing_and_the_other_keeps_what_they_earned(role, reason, mistake):
    run = judged(**{role: mistake})
    assert (run.fault.role, run.fault.reason) == (role, reason)
    if role == "chase":
        assert (run.lead_score, run.chase_score) == (judged().lead_score, 0)
    else:
        assert run.lead_score == 0
        assert 10 < run.chase_score < 101 * run.samples[-1].distance / TRACK.length


def test_a_chase_far_behind_a_lead_that_faults_earns_little():
    assert judged(lead=between(9, 99, wheels_off=2), behind=27.0).chase_score < 25


def test_a_lead_can_still_fault_after_the_chase_has():
    run = judged(between(7.4, 9, wheels_off=2), between(2, 3.5, wheels_off=2))
    assert [fault.role for fault in run.faults] == ["chase", "lead"]
    assert (run.lead_score, run.chase_score) == (0, 0)


def test_going_backward_is_no_drift():
    assert judged(lead=between(0, 99, angle=178.0)).fault.reason == "straightened in a corner"


@pytest.mark.parametrize(
    "slip", [between(4, 9, wheels_off=1), between(4, 5, angle=2.0), between(4, 4.2, hits=TOUCH)]
)
def test_a_slip_or_a_light_contact_is_no_fault(slip):
    assert judged(chase=slip).finished


def test_a_lead_that_stops_loses_and_not_the_chase_that_waits():
    lead, chase = (between(3, 99, distance=d, speed=0.0, angle=10.0) for d in (40.0, 34.0))
    assert judged(lead, chase).fault[:2] == ("lead", "stopped")


def test_the_chase_may_not_pass():
    run = judged(chase=lambda time: {"distance": 17 * time - 11, "offset": 5.0})
    assert run.fault[:2] == ("chase", "passed the lead")


def test_a_spin_after_a_contact_is_the_fault_of_who_caused_it():
    run = judged(spinning, between(4.9, 5.0, hits=TOUCH))
    assert run.fault[:2] == ("chase", "caused a contact that ended the lead's drift")
    assert run.contacts == 1


def test_a_lead_that_slows_suddenly_is_to_blame_for_the_contact():
    run = judged(
        between(4.5, 9, speed=7.0), lambda t: spinning(t) | between(4.9, 5.0, hits=TOUCH)(t)
    )
    assert run.fault[:2] == ("lead", "caused a contact that ended the chase's drift")


def test_a_chase_that_rams_twice_cannot_pass_the_blame():
    touches = lambda time: {"hits": TOUCH} if 3 < time < 3.1 or 4.9 < time < 5 else {}  # noqa: E731
    run = judged(between(4.5, 9, speed=7.0), lambda time: spinning(time) | touches(time))
    assert [fault.role for fault in run.faults] == ["chase"]


def test_a_recording_has_no_faults_but_may_not_be_driven_through():
    assert judged(lead=between(4, 5.5, wheels_off=2), recorded=True).finished
    closing = lambda time: {"distance": 16 * time - 11}  # noqa: E731
    assert judged(chase=closing, recorded=True).fault[:2] == ("chase", "ran into the lead")
