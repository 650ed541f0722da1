"""`event` and `standings`: set a club's rules, and rank its runs."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from sandbox.cli.options import (
    CAR_HELP,
    TRACK_HELP,
    check_output,
    file_option,
    force_flag,
    json_flag,
    layout_option,
    one_of,
    print_json,
    reverse_flag,
    tell,
)
from sandbox.core.controls import AssistLevel
from sandbox.core.errors import SandboxError
from sandbox.formats.files import about
from sandbox.formats.outputs import Provenance

if TYPE_CHECKING:
    from sandbox.game.standings import Standings
    from sandbox.track.spec import TrackSpec


@click.command(epilog=f"TRACK: {TRACK_HELP}")
@click.argument("track")
@click.option("--car", required=True, metavar="CAR", help=CAR_HELP)
@click.option("--mode", required=True, type=one_of("time", "free", "judged"), help="What wins.")
@click.option(
    "--assist", type=one_of(*get_args(AssistLevel)), default="line", help="The most help allowed."
)
@layout_option
@reverse_flag
@click.option("--name", default="", metavar="NAME", help="What the club calls the event.")
@file_option("--out", "FILE", "A .toml track, or a .png card.", required=True)
@force_flag
def event(track: str, car: str, out: Path, force: bool, **rules: Any) -> None:
    """Write a track that carries its car and its rules."""
    from sandbox.formats.privacy import for_sending, real_place_notice
    from sandbox.formats.specs import label_for, load_car, load_track, save_track
    from sandbox.formats.validation import validate
    from sandbox.game.event_rules import event_course, rules_text
    from sandbox.game.sending import run_notice, save_card, with_event
    from sandbox.track.event import ClubEvent

    if out.suffix.lower() not in (".toml", ".png"):
        raise SandboxError(f"{out}: an event is a .toml track or a .png card")
    venue = load_track(track)
    chosen = validate(rules | {"car": load_car(car)}, ClubEvent, "The event")
    with about(label_for(track)):
        spec = for_sending(with_event(venue, chosen))
    check_output(out, "event", force=force, tracks=[track], cars=[car], provenance=Provenance())
    too_large = None
    if out.suffix.lower() == ".png":
        too_large = save_card(spec, out)
    else:
        save_track(spec, out)
    tell(f"Wrote {out}: {event_course(spec).name}. {rules_text(chosen)}.")
    if venue.challenge and not spec.challenge:
        tell("The author’s run does not keep these rules, so it is left out.")
    for notice in filter(None, (too_large, run_notice(spec), real_place_notice(venue))):
        tell(notice)


@click.command()
@click.argument("folder", type=Path)
@click.option("--event", metavar="FILE", help="Rank only the runs that keep this event's rules.")
@file_option("--out", "HTML", "Write the tables as a page.")
@json_flag
@force_flag
def standings(
    folder: Path, event: str | None, out: Path | None, as_json: bool, force: bool
) -> None:
    """Verify a folder's replays, and rank them by track and mode."""
    from sandbox.cli.terminal import progress_bar
    from sandbox.game.standings import rank
    from sandbox.game.submissions import examine_all, named_replays_in

    track, paths = None if event is None else _load_event(event), named_replays_in(folder)
    check_output(out, "page", force=force, inputs=paths, tracks=[event])
    with progress_bar("Verifying") as progress:
        submissions = examine_all(paths, track, progress)
    if as_json:
        print_json(rank(submissions, track).summary())
    else:
        _print_standings(rank(submissions, track))
    if not paths:
        tell(f"{folder}: there are no .replay files in it")
    if out:
        from sandbox.lab.report.html_pages import write_page

        write_page(out, "standings.html", standings=rank(submissions, track, public=True))
        tell(f"Wrote {out}")


def _load_event(name: str) -> "TrackSpec":
    from sandbox.formats.specs import label_for, load_track
    from sandbox.game.event_rules import event_course

    track = load_track(name)
    with about(label_for(name)):
        if track.event is None:
            raise SandboxError("this track carries no event; make one with `drift-sandbox event`")
        event_course(track)  # its layout may be missing
    return track


def _print_standings(result: "Standings") -> None:
    from sandbox.cli.terminal import print_line, print_table

    if result.rules:
        print_line(f"The rules: {result.rules}")
    for table in result.tables:
        print_line(table.title)
        print_table(table.headings, table.rows())
    for verb, runs in (("Refused", result.refused), ("Passed over", result.passed_over)):
        for run in runs:
            print_line(f"{verb} {run.file}: {run.reason}")
