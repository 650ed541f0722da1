"""The `check` command."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from sandbox.cli.options import json_flag, print_json, tell
from sandbox.core.errors import SandboxError

if TYPE_CHECKING:
    from sandbox.track.spec import TrackSpec

Report = dict[str, Any]


@click.command()
@click.argument("file")
@json_flag
def check(file: str, as_json: bool) -> None:
    """Validate a track or a car.

    FILE is a track, card or car file, or a name from `list`. An error fails the check; a warning
    does not.
    """
    report = _examine(file)
    report["ok"] = all(problem["severity"] != "error" for problem in report["problems"])
    if as_json:
        print_json(report)
    else:
        _print_text(report)
    if not report["ok"]:
        raise SystemExit(1)


def _examine(file: str) -> Report:
    from sandbox.formats.specs import find_any, kind_in, load_car, load_track

    report: Report = {"kind": None, "name": None, "ok": False, "problems": []}
    try:
        path = find_any(file)
        report["kind"] = kind_in(path)
        if report["kind"] == "car":
            return report | {"name": load_car(path).name}
        report |= dict.fromkeys(("length", "closed", "height", "points", "side_roads", "buildings"))
        return report | _examine_track(load_track(path), path.name)
    except SandboxError as error:
        mistakes = [{"severity": "error", "message": line} for line in str(error).split("\n")]
        return report | {"problems": mistakes}


def _examine_track(spec: "TrackSpec", file: str) -> Report:
    from sandbox.track.compiled import Track
    from sandbox.track.problems import find_problems

    report: Report = {"name": spec.name, "closed": spec.closed and not spec.gymkhana}
    report |= {key: len(getattr(spec, key)) for key in ("points", "side_roads", "buildings")}
    with suppress(SandboxError):  # a draft with no road has no length, and a problem says so
        track = Track(spec)
        report |= {"length": round(track.length, 3), "height": round(track.height, 3)}
    problems = [each._replace(message=f"{file}: {each.message}") for each in find_problems(spec)]
    return report | {"problems": [problem._asdict() for problem in problems]}


def _print_text(report: Report) -> None:
    for problem in report["problems"]:
        place = f" (at x = {problem['x']:.0f}, y = {problem['y']:.0f})" if "x" in problem else ""
        tell(f"{problem['severity']}: {problem['message']}{place}")
    if report["name"] is None:
        return
    what = f"a {report['kind']}"
    if report.get("length"):
        shape = "a loop" if report["closed"] else "an open road"
        what = f"{shape} of {report['length']:,.0f} m through {report['points']:,} points"
        if not report["points"]:
            what = f"a gymkhana of about {report['length']:,.0f} m"
        if report["height"]:
            what += f", {report['height']:,.1f} m from its lowest place to its highest"
    click.echo(f"{report['name']}: {what}, {'ok' if report['ok'] else 'not drivable'}")
