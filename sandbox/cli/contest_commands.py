"""`battle` and `race`: robots against each other."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import (
    CAR_HELP,
    TRACK_HELP,
    check_output,
    file_option,
    force_flag,
    json_flag,
    layout_option,
    print_json,
    reverse_flag,
    tell,
)
from sandbox.core.text import counted
from sandbox.formats.folders import DEFAULT_CAR

if TYPE_CHECKING:
    from sandbox.drivers.robot.profiles import Rival
    from sandbox.game.run import Run
    from sandbox.modes.battle import BattleCard
    from sandbox.race.race_order import Standing
    from sandbox.race.tandem import TandemResult

LOSSES_SHOWN = 2


@click.command(epilog=f"TRACK: {TRACK_HELP}")
@click.argument("track")
@click.option("--lead", default=DEFAULT_CAR, metavar="CAR", help=f"Leads first. {CAR_HELP}")
@click.option("--chase", default=DEFAULT_CAR, metavar="CAR", help=f"Chases first. {CAR_HELP}")
@file_option("--out", "REPLAY", "Where to save both runs as a replay.")
@layout_option
@reverse_flag
@force_flag
@json_flag
def battle(
    track: str,
    lead: str,
    chase: str,
    layout: str | None,
    reverse: bool,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Have two robots drive both runs of a tandem battle."""
    from sandbox.formats.specs import load_road
    from sandbox.game.run import Run
    from sandbox.modes.battle import BATTLE, BattleCard

    check_output(out, "replay", force=force, tracks=[track], cars=[lead, chase])
    first, second = _rivals((lead, chase))
    driven = Run([first, second], load_road(track, layout, reverse), BATTLE, record=bool(out))
    contest = driven.scorecard
    assert isinstance(contest, BattleCard)
    while (verdict := contest.verdict) is None:
        if contest.needs_line_up:
            driven.line_up()
        driven.step()
    _save(driven, out)
    if as_json:
        runs = [_run_summary(run) for run in contest.runs]
        print_json(verdict._asdict() | {"runs": runs})
        return
    click.echo(f"{first.name} against {second.name} on {contest.track.spec.name}")
    for number, run in enumerate(contest.runs, 1):
        click.echo(f"\nRun {number}\n{_run_report(run, contest)}")
    totals = " to ".join(f"{total:.1f}" for total in sorted(verdict.totals, reverse=True))
    outcome = (
        "A tie" if verdict.winner is None else f"{contest.competitors[verdict.winner].name} wins"
    )
    click.echo(f"\n{outcome}, {totals}. {verdict.reason}")


@click.command(epilog=f"TRACK: {TRACK_HELP}\n\nCAR: {CAR_HELP} The first starts on pole.")
@click.argument("track")
@click.argument("cars", metavar="CAR...", nargs=-1, required=True)
@click.option("--laps", default=3, metavar="N", help="An open road is driven once.")
@file_option("--out", "REPLAY", "Where to save the race as a replay.")
@layout_option
@reverse_flag
@force_flag
@json_flag
def race(
    track: str,
    cars: tuple[str, ...],
    laps: int,
    layout: str | None,
    reverse: bool,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Have robots race up to eight cars."""
    from sandbox.formats.specs import load_road
    from sandbox.game.run import Run
    from sandbox.modes.race import RACE, RaceCard

    check_output(out, "replay", force=force, tracks=[track], cars=cars)
    driven = Run(_rivals(cars), load_road(track, layout, reverse), RACE, laps, record=bool(out))
    driven.finish()
    contest = driven.scorecard
    assert isinstance(contest, RaceCard)
    _save(driven, out)
    standings = contest.standings()
    if as_json:
        keys = "name", "finished", "time", "contacts", "laps", "best_lap", "penalty"
        results = [{k: getattr(s, k) for k in keys} | {"grid": s.index + 1} for s in standings]
        print_json({"laps": contest.laps, "results": results})
    else:
        click.echo(f"{contest.track.spec.name}, {counted(contest.laps, 'lap')}")
        width = max(len(standing.name) for standing in standings)
        for position, standing in enumerate(standings, 1):
            click.echo(f"  {position}  {standing.name:<{width}}  {_standing_report(standing)}")
    if not any(standing.finished for standing in standings):
        tell(f"Nobody finished. `drift-sandbox check {track}` lists the track's problems.")
        raise SystemExit(1)


def _rivals(cars: tuple[str, ...]) -> list["Rival"]:
    """The best robot in each car, named after it. Cars of one name are numbered."""
    from sandbox.drivers.robot.profiles import EXPERT, Rival
    from sandbox.formats.specs import load_car

    setups = [load_car(car) for car in cars]
    names, rivals = Counter(setup.name for setup in setups), []
    for index, setup in enumerate(setups):
        number = sum(other.name == setup.name for other in setups[: index + 1])
        name = f"{setup.name} {number}" if names[setup.name] > 1 else setup.name
        rivals.append(Rival(setup, replace(EXPERT, name=name)))
    return rivals


def _save(run: "Run", out: Path | None) -> None:
    from sandbox.replay.replay_files import save_replay

    if out:
        save_replay(run.replay(), out)
        tell(f"Wrote the replay to {out}")


def _run_summary(run: "TandemResult") -> dict[str, object]:
    keys = "finished", "lead_score", "chase_score", "gap", "contacts"
    fault = run.fault._asdict() if run.fault else None
    return {key: getattr(run, key) for key in keys} | {"fault": fault}


def _run_report(run: "TandemResult", contest: "BattleCard") -> str:
    lines = []
    for role, index, score, losses in (
        ("Lead", run.lead, run.lead_score, run.lead_deductions),
        ("Chase", 1 - run.lead, run.chase_score, run.chase_deductions),
    ):
        lines.append(f"  {role:<7}{score:5.1f}  {contest.competitors[index].name}")
        lines += [f"{-loss.points:14.1f}  {loss.reason}" for loss in losses[:LOSSES_SHOWN]]
    gap = "They never slid together" if run.gap is None else f"Median gap {run.gap:.1f} m"
    return "\n".join((*lines, f"  {gap}, {counted(run.contacts, 'contact')}"))


def _standing_report(standing: "Standing") -> str:
    contacts = counted(standing.contacts, "contact")
    if standing.time is None:
        return f"retired on lap {standing.laps + 1}, {contacts}"
    penalty = f", with a penalty of {standing.penalty:.1f} s" if standing.penalty else ""
    best = f"best lap {standing.best_lap:.3f} s"
    return f"{standing.time:8.3f} s  {best}, from grid {standing.index + 1}, {contacts}{penalty}"
