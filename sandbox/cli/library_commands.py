"""`list` and `check`: which tracks and cars there are, and what is wrong with one."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from sandbox.cli.options import json_flag, print_json, tell
from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_line
from sandbox.formats.folders import Kind, catalog, user_folder

if TYPE_CHECKING:
    from sandbox.track.spec import TrackSpec

Findings = dict[str, Any]
"""What `check --json` prints."""


@click.command("list")
@json_flag
def list_all(as_json: bool) -> None:
    """Name the bundled and saved tracks and cars."""
    libraries = {"tracks": _descriptions("track"), "cars": _descriptions("car")}
    if as_json:
        print_json({heading: list(names) for heading, names in libraries.items()})
        return
    width = max((len(name) for names in libraries.values() for name in names), default=0)
    for heading, names in libraries.items():
        click.secho(heading.capitalize(), bold=True)
        for name, description in names.items():
            click.echo(plain_line(f"  {name:<{width}}  {' '.join(description.split())}"))
    tell(f"Your own are kept in {user_folder('track')} and {user_folder('car')}")


def _descriptions(kind: Kind) -> dict[str, str]:
    """The files are read but not validated, since loading the models would double the wait."""
    from sandbox.formats.toml_files import read_toml

    described = {}
    for file in catalog(kind):
        try:
            table = {key.lower(): value for key, value in read_toml(file.path).items()}
        except SandboxError as error:
            tell(f"Skipped {error}")
        else:
            described[file.name] = str(table.get("description") or table.get("name", ""))
    return described


@click.command()
@click.argument("file")
@json_flag
def check(file: str, as_json: bool) -> None:
    """Validate a track or a car.

    FILE is a track, card or car file, or a name from `list`. An error fails the check; a warning
    does not.
    """
    findings = _examine(file)
    findings["ok"] = all(problem["severity"] != "error" for problem in findings["problems"])
    if as_json:
        print_json(findings)
    else:
        _print_findings(findings)
    if not findings["ok"]:
        raise SystemExit(1)


def _examine(file: str) -> Findings:
    from sandbox.formats.specs import find_any, kind_in, load_car, load_track

    findings: Findings = {"kind": None, "name": None, "ok": False, "problems": []}
    try:
        path = find_any(file)
        findings["kind"] = kind_in(path)
        if findings["kind"] == "car":
            return findings | {"name": load_car(path).name}
        findings |= dict.fromkeys(
            ("length", "closed", "height", "points", "side_roads", "buildings", "layouts")
        )
        return findings | _examine_track(load_track(path), path.name)
    except SandboxError as error:
        mistakes = [{"severity": "error", "message": line} for line in str(error).split("\n")]
        return findings | {"problems": mistakes}


def _examine_track(spec: "TrackSpec", file: str) -> Findings:
    from sandbox.track.compiled import Track
    from sandbox.track.problems import find_problems

    findings: Findings = {"name": spec.name, "closed": spec.closed and not spec.gymkhana}
    findings |= {key: len(getattr(spec, key)) for key in ("points", "side_roads", "buildings")}
    findings["layouts"] = spec.layout_names
    with suppress(SandboxError):  # a draft with no road has no length, and a problem says so
        track = Track(spec)
        findings |= {"length": round(track.length, 3), "height": round(track.height, 3)}
    problems = [each._replace(message=f"{file}: {each.message}") for each in find_problems(spec)]
    return findings | {"problems": [problem._asdict() for problem in problems]}


def _print_findings(findings: Findings) -> None:
    for problem in findings["problems"]:
        place = f" (at x = {problem['x']:.0f}, y = {problem['y']:.0f})" if "x" in problem else ""
        tell(f"{problem['severity']}: {problem['message']}{place}")
    if findings["name"] is None:
        return
    what = f"a {findings['kind']}"
    if findings.get("length"):
        shape = "a loop" if findings["closed"] else "an open road"
        length, points = f"{findings['length']:,.0f} m", findings["points"]
        what = f"{shape} of {length} through {points:,} points"
        if not points:
            what = f"a gymkhana of about {length}"
        if findings["height"]:
            what += f", {findings['height']:,.1f} m from its lowest place to its highest"
    click.echo(f"{findings['name']}: {what}, {'ok' if findings['ok'] else 'not drivable'}")
    if len(layouts := findings.get("layouts") or ()) > 1:
        click.echo(f"Layouts: {', '.join(layouts)}")
