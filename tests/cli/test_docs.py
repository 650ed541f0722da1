"""The manual's examples run, and its tables match the code.

In each page, in order: a block with `title="NAME"` is saved as that file; each line of an `sh`
block must succeed; each `$` line of a `console` block must print what follows it, with `...` for
anything. Commands that open a window only have their arguments parsed, as do those on the pages
whose examples are slow or need the reader's own files.
"""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest

from sandbox.cli.main import cli
from sandbox.formats import inputs, telemetry
from sandbox.lab.measurement import METRICS
from tests.cli.running import run

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r'^```([\w-]+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RUNNABLE = ["cli.md", "formats.md", "sharing.md", "robot.md", "replays.md"]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def run_example(line):
    program, *arguments = shlex.split(line, comments=True)
    assert program == "drift-sandbox"
    opens_window = not arguments or arguments[0] in ("play", "edit")
    watches_replay = arguments[:1] == ["replay"] and len(arguments) == 2
    films = not {"--video", "--photo"}.isdisjoint(arguments)  # in a hidden window
    return run(*arguments, *["--help"] * (opens_window or watches_replay or films))


@pytest.mark.parametrize("name", RUNNABLE)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = BLOCK.findall(page(name))
    assert blocks
    for language, title, text in blocks:
        if title:
            Path(title).write_text(text, "utf-8")
        elif language == "sh":
            for line in text.splitlines():
                outcome = run_example(line)
                assert outcome.status == 0, f"{line}\n{outcome.err}"
        elif language == "console":
            for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                _, out, err = run_example(line)
                matches = doctest.OutputChecker().check_output
                assert matches(expected, out + err, doctest.ELLIPSIS), f"{line}\n{out}{err}"


def test_the_other_examples_use_real_commands_and_flags():
    texts = [path.read_text("utf-8") for path in PAGES if path.name not in RUNNABLE]
    lines = re.findall(r"^drift-sandbox .*", "\n".join(texts), re.MULTILINE)
    assert lines
    for line in lines:
        assert run_example(f"{line.partition('#')[0]} --help").status == 0, line


def anchors(path):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for path in PAGES:
        for name, anchor in LINK.findall(path.read_text("utf-8")):
            target = path.parent / name if name else path
            if not target.is_file() or (anchor and anchor not in anchors(target)):
                broken.append(f"{path.name}: {name}#{anchor}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / name for name, _ in LINK.findall(PAGES[0].read_text("utf-8"))}
    assert set(PAGES[1:]) <= linked


def test_the_table_of_commands_has_every_command_and_flag():
    rows = dict(re.findall(r"^\| `([\w-]+) ([^`]+)`", page("cli.md"), re.MULTILINE))
    for name, command in cli.commands.items():
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert set(re.findall(r"--[\w-]+", rows[name])) == {f for f in flags if f.startswith("--")}


def test_every_column_is_described():
    front_left = (f"fl_{name}" for name in telemetry.WHEEL_COLUMNS)
    for column in (*inputs.COLUMNS, *telemetry.CAR_COLUMNS, *front_left):
        assert f"`{column}`" in page("cli.md")


def test_every_metric_is_described():
    assert [key for key in METRICS if f"| `{key}` |" not in page("lab.md")] == []


def test_the_reference_tables_are_those_of_the_models():
    refreshed = runpy.run_path(str(ROOT / "scripts" / "format_tables.py"))["refreshed"]
    assert "| `max_grip` |" in page("formats.md")
    assert refreshed(page("formats.md")) == page("formats.md"), "run scripts/format_tables.py"
