"""Robots in battles and races on the bundled tracks.

    python -m tests.benchmarks.contests [battles | pairs | unseen | skills | races] [TRACK...]

The exit status is 1 if one misses its mark.
"""

import sys
from dataclasses import replace
from itertools import permutations
from types import SimpleNamespace

from sandbox.drivers.robot.profiles import EXPERT, SKILLS, Rival
from sandbox.game.run import CarEntry, Run
from sandbox.modes.battle import BATTLE
from sandbox.modes.race import RACE
from tests.drivers.newcomer import Tapper
from tests.drivers.robot import garage

GAP = 3.0
HABITS = (0.55, 1.6), (0.7, 1.3)
"""A person's share of the grip, and seconds of patience."""
SLOWEST_FIRST = ("textbook", "rookie", "featherweight", "pro", "rally", "gripper")


def one_run(track, lead, chase):
    battle = Run([lead, chase], garage.track_named(track), BATTLE, record=False)
    while not battle.scorecard.run_over:
        battle.step()
    return battle.scorecard.runs[0]


def report(title, run, met):
    gap = "none" if run.gap is None else f"{run.gap:.2f} m"
    fault = f"; {run.fault.role} {run.fault.reason}" if run.fault else ""
    where = f" at {run.samples[-1].distance:.0f} m" if run.fault else ""
    print(
        f"{' ' if met else '!'} {title:50} gap {gap}, {run.contacts} contacts, "
        f"lead {run.lead_score:.0f}, chase {run.chase_score:.0f}{fault}{where}",
        flush=True,
    )
    return met


def close_and_clean(track, lead, chase):
    run = one_run(track, *(Rival(garage.car_named(car)) for car in (lead, chase)))
    met = run.finished and run.gap is not None and run.gap < GAP
    return report(f"{track}: {chase} behind {lead}", run, met)


def battles(track):
    """With one car on both sides, the second run is the same as the first."""
    return [close_and_clean(track, car, car) for car in garage.REAR_DRIVE]


def pairs(track):
    return [close_and_clean(track, *pair) for pair in permutations(garage.REAR_DRIVE, 2)]


def unseen(track):
    """The lead is a model of a person on the keys. Its own faults are not the chase's."""
    results = []
    for name in ("rookie", "pro"):
        for habit in HABITS:
            car, keys = garage.car_named(name), Tapper(garage.track_named(track), *habit)
            person = CarEntry(
                car, "line", SimpleNamespace(drive=lambda frame, _, keys=keys: keys(frame))
            )
            run = one_run(track, person, Rival(car))
            met = not run.fault or run.fault.role == "lead"
            results.append(report(f"{track}: {name} behind keys {habit}", run, met))
    return results


def skills(track):
    car, scores = garage.car_named("rookie"), []
    rivals = [Rival(car, replace(EXPERT, name=skill, skill=skill)) for skill in SKILLS]
    for rival in rivals:
        run = one_run(track, rival, rival)
        report(f"{track}: {rival.name}", run, run.finished)
        scores.append(run.lead_score + run.chase_score if run.finished else -1)
    return [0 < scores[0] < scores[1] < scores[2]]


def races(track):
    rivals = [Rival(garage.car_named(car), replace(EXPERT, name=car)) for car in SLOWEST_FIRST]
    race = Run(rivals, garage.track_named(track), RACE, 3, record=False)
    longest_wait, off_road = 0.0, 0
    while not race.scorecard.is_over:
        race.step()
        if race.ticks % 10 == 0:
            racing = [each for each in race.scorecard.standings() if each.racing]
            longest_wait = max([longest_wait, *(each.stuck_for for each in racing)])
            off_road += sum(not race.frames[each.index].on_road for each in racing)
    order = race.scorecard.standings()
    met = all(each.finished for each in order)
    passes = sum(a.index > b.index for i, a in enumerate(order) for b in order[i + 1 :])
    print(
        f"{' ' if met else '!'} {track:20} {passes:2} pairs swapped, "
        f"{sum(each.contacts for each in order) / 2:.0f} contacts, "
        f"{off_road / 10:.1f} s off the road, slowest 20 m in {longest_wait:.1f} s: "
        + ", ".join(f"{each.name} {each.time or 0:.1f}" for each in order),
        flush=True,
    )
    return [met]


def tracks_for(check):
    tracks = {name: garage.track_named(name) for name in garage.BUNDLED}
    if check is races:
        return [name for name, track in tracks.items() if track.closed]
    return [name for name, track in tracks.items() if track.spec.clips or track.spec.zones]


def main():
    checks = {check.__name__: check for check in (battles, pairs, unseen, skills, races)}
    chosen = [checks[word] for word in sys.argv[1:] if word in checks] or [battles, races]
    tracks = [word for word in sys.argv[1:] if word not in checks]
    results = [
        met for check in chosen for track in tracks or tracks_for(check) for met in check(track)
    ]
    print(f"{sum(results)} of {len(results)} met their mark")
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
