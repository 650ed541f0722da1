"""Models of people on the keys play the career, the nine rivals and the bundled tracks.

    python -m tests.benchmarks.ladder [first | career | rivals | tracks]...

Each line has a try for each habit: the medal, and the result over the robot's or the lead over
the best rival. The exit status is 1 if a line misses its mark.
"""

import sys
from dataclasses import replace

from sandbox import load_car, load_track
from sandbox.drivers.robot.profiles import RIVALS
from sandbox.game.career import EVENTS, KNOCKOUT, Career, match_for
from sandbox.game.match import Match, rival_in
from sandbox.game.medals import rank
from sandbox.modes.catalog import modes_for
from tests.drivers.robot.garage import BUNDLED
from tests.game.ladder import play
from tests.game.players import CAUTIOUS, PRACTICED

SEEDS = range(4)


def event(name):
    return match_for(EVENTS[name], Career(), load_car(EVENTS[name].car))


def line(title, outcomes, met):
    tries = "  ".join(f"{each.medal or '-':6} {each.figure:6.2f}" for each in outcomes)
    remarks = " ".join(each.remark for each in outcomes if each.remark)
    print(f"{' ' if met else '!'} {title:36} {tries}  {remarks}", flush=True)
    return met


def silver(title, match):
    """Within three tries, as a player would drive it again."""
    outcomes = [play(match, habit) for habit in PRACTICED]
    return line(title, outcomes, max(rank(each.medal) for each in outcomes) >= rank("silver"))


def first():
    """A cautious player wins some first battles, and nobody runs away with the first race."""
    battles = [play(event("First tandem"), habit, seed) for habit in CAUTIOUS for seed in SEEDS]
    wins = sum(bool(each.medal) for each in battles)
    yield line(f"First tandem, cautious: {wins} of {len(battles)}", battles, 4 <= wins <= 8)
    for name, habits in ("cautious", CAUTIOUS), ("practiced", PRACTICED):
        races = [play(event("Club race"), habit) for habit in habits]
        yield line(f"Club race, {name}", races, all(abs(each.figure) < 5 for each in races))


def career():
    for name, each in EVENTS.items():
        if not each.lesson and each is not KNOCKOUT:
            yield silver(name, event(name))


def rivals():
    """In the knockout's car, on its track."""
    match = event(KNOCKOUT.name)
    for profile in RIVALS:
        battle = replace(match, rivals=(rival_in(match.car, profile),))
        outcomes = [play(battle, habit) for habit in PRACTICED]
        mostly_wins = sum(bool(each.medal) for each in outcomes) >= 2
        yield line(profile.name, outcomes, mostly_wins == (profile.skill != "expert"))


def tracks():
    for spec in map(load_track, BUNDLED):
        for mode in modes_for(spec):
            if not mode.is_contest:
                yield silver(f"{spec.name}: {mode.title}", Match(spec, mode, load_car("rookie")))


def main():
    checks = {check.__name__: check for check in (first, career, rivals, tracks)}
    results = [met for name in sys.argv[1:] or checks for met in checks[name]()]
    print(f"{sum(results)} of {len(results)} met their mark")
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
