"""The table of an event, or of any folder of replays. Runs that are dropped on it are added."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sandbox.app import navigation, receiving, sharing
from sandbox.app.application import App, Screen
from sandbox.app.input.bindings import Action
from sandbox.app.jobs import Job
from sandbox.app.menus.menu_page import MenuEntry, obey, page
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.core.palette import Color
from sandbox.core.text import counted
from sandbox.formats.files import file_stamp
from sandbox.game.event_folder import EventFolder
from sandbox.game.event_rules import event_course, rules_text
from sandbox.game.standings import Refusal, StandingsTable, rank
from sandbox.game.submissions import Submission, examine_all, named_replays_in
from sandbox.gui import dialogs, file_dialog, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.replay.replay_files import SUFFIX, load_replay
from sandbox.track.spec import TrackSpec

_ROW = 34
_RUN_COLUMNS = (0.05, 0.22, 0.15, 0.11, 0.27, 0.2)
_REFUSAL_COLUMNS = (0.27, 0.73)
_WHOLE_ROW = (1.0,)


class _StandingsLine(NamedTuple):
    cells: Sequence[str]
    shares: Sequence[float]
    color: Color = palette.TEXT
    style: theme.Style = theme.BODY
    replay: Path | None = None
    about: str = ""


class _Verified:
    """Each kept run is driven again only once while the game is open."""

    def __init__(self, _: App) -> None:
        self.by_file: dict[tuple[Path, tuple[int, ...]], Submission] = {}


class StandingsScreen(Screen):
    def __init__(self, app: App, track: TrackSpec | None = None) -> None:
        super().__init__(app)
        self._event = track if track and track.event else None
        self._folder = EventFolder(self._event) if self._event else None
        self._submissions: dict[Path, Submission] = {}
        self._waiting: dict[Path, str] = {}
        self._job: Job | None = None
        self._progress = 0.0
        self._lines: list[_StandingsLine] = []
        self._verified = app.shared(_Verified).by_file
        self._stamps: dict[Path, tuple[int, ...]] = {}

    @property
    def is_animated(self) -> bool:
        return bool(self._waiting or self._job)

    def on_show(self) -> None:
        self._look_at_kept()

    def on_close(self) -> None:
        if self._job:
            self._job.cancel()

    def on_drop(self, path: Path) -> bool:
        if path.is_dir():
            if not (found := named_replays_in(path)):
                raise SandboxError(f"{path.name}: there are no {SUFFIX} files in it.")
            self._waiting |= found
        elif path.suffix.lower() == SUFFIX:
            self._waiting[path] = path.name
        return path.is_dir() or path.suffix.lower() == SUFFIX

    def on_action(self, action: Action) -> bool:
        return obey(self._entries(), action)

    # Verifying

    def _look_at_kept(self) -> None:
        for path, name in self._folder.replays().items() if self._folder else ():
            self._stamps[path] = file_stamp(path)
            if known := self._verified.get((path, self._stamps[path])):
                self._submissions[path] = known
            else:
                self._waiting[path] = name
        self._lines = list(self._all_lines())

    def update(self, seconds: float) -> None:
        if self._job and not self._job.running:
            self._job = None
        if self._waiting and not self._job:
            files, self._waiting, self._progress = self._waiting, {}, 0.0
            self._job = self.app.jobs.start(
                examine_all, files, self._event,
                on_done=self._take, on_progress=partial(setattr, self, "_progress"),
            )  # fmt: skip

    def _take(self, submissions: list[Submission]) -> None:
        """A fair run is kept with the event, and listed as that copy."""
        for each in submissions:
            path = each.path
            if self._folder and each.table and path not in self._stamps:
                try:
                    path = self._folder.add(path)
                    self._stamps[path] = file_stamp(path)
                except SandboxError as error:
                    self.app.toast(f"{each.file} is ranked, but was not kept. {error}", "bad")
            self._submissions[path] = each._replace(path=path)
            if path in self._stamps:
                self._verified[path, self._stamps[path]] = self._submissions[path]
        self._lines = list(self._all_lines())

    # The table

    def _all_lines(self) -> Iterator[_StandingsLine]:
        standings = rank(list(self._submissions.values()), self._event)
        for table in standings.tables:
            if not (self._event and table.was_rerun):
                yield _StandingsLine([table.title], _WHOLE_ROW, style=theme.HEADING)
            yield from self._table_lines(table)
        yield from _refusal_lines("Refused", standings.refused, palette.BAD)
        yield from _refusal_lines("Passed over", standings.passed_over, palette.MUTED)

    def _table_lines(self, table: StandingsTable) -> Iterator[_StandingsLine]:
        mode = table.mode
        headings = "#", "Driver", "Time" if mode.is_timed else "Score", "Gap", "Car", "Assist"
        yield _StandingsLine(headings, _RUN_COLUMNS, palette.MUTED, theme.LABEL)
        results = [run.time if mode.is_timed else run.score for run in table.runs]
        for place, (run, result) in enumerate(zip(table.runs, results, strict=True), 1):
            is_own = self._folder is not None and run.path == self._folder.own_path
            driver = run.driver_text or ("You" if is_own else f"No name: {run.file}")
            decimals = 3 if mode.is_timed else 1 if mode.is_judged else 0
            gap = f"{result - results[0]:+,.{decimals}f}" if place > 1 else ""
            cells = str(place), driver, mode.text(result), gap, run.car, run.assist
            color = palette.ACCENT if is_own else palette.MUTED if run.robot else palette.TEXT
            about = f"{driver}: {mode.text(result)} in {run.car}."
            yield _StandingsLine(cells, _RUN_COLUMNS, color, theme.BODY, run.path, about)

    def draw(self, ui: Ui) -> None:
        event = self._event and self._event.event
        key = self.app.input.label("send") if event and self.app.device != "pad" else ""
        title = (event.name if event else "") or "Standings"
        head, rest = page(ui, title, self.close, [(key, "Send my run")])
        if self._event and event:
            about = f"{event_course(self._event).name} · {rules_text(event)}"
            ui.paint.label(about, head, theme.BODY, palette.MUTED)
        buttons, body = rest.cut_bottom(40, theme.PAD)
        entries = self._entries()
        for cell, entry in zip(buttons.columns(4), entries, strict=False):
            widgets.button(ui, cell, entry.label, entry.go, primary=entry is entries[0])
        ui.panel(body)
        foot, table = body.inset(theme.GAP).cut_bottom(theme.ROW)
        scroll_list(ui, table, self._lines, _ROW, self._draw_line, self._pick, name="runs")
        self._draw_status(ui, foot.inset(10, 0), table)

    def _draw_status(self, ui: Ui, foot: Rect, table: Rect) -> None:
        if self._job or self._waiting:
            words, bar = foot.cut_left(200)
            ui.paint.label("Driving the runs again…", words, color=palette.MUTED)
            widgets.progress_bar(ui, bar.place(bar.width, 6), self._progress)
            return
        if not self._lines:
            ui.paint.label("No runs yet", table, theme.HEADING, palette.MUTED, "center")
        advice = "Drop replays, or a folder of them, on this window to add them."
        advice += " Choose a run to watch it or race its ghost." * bool(self._lines)
        ui.paint.label(advice, foot, color=palette.MUTED)

    def _draw_line(self, row: Rect, line: _StandingsLine) -> None:
        width = row.width
        for text, share in zip(line.cells, line.shares, strict=True):
            cell, row = row.cut_left(width * share - theme.GAP, theme.GAP)
            self.ui.paint.label(text, cell, line.style, line.color)

    # What can be done

    def _pick(self, line: _StandingsLine) -> None:
        if line.replay is None:
            return
        try:
            replay = load_replay(line.replay)
        except SandboxError:
            dialogs.message(self.app, "A replay", line.about)
        else:
            receiving.offer_replay(self.app, replay, line.about)

    def _entries(self) -> list[MenuEntry]:
        add = MenuEntry("Add a replay…", self._ask_for_replay)
        if not (self._event and self._event.event):
            return [add]
        return [
            MenuEntry("Send my run", self._send, "send"),
            add,
            MenuEntry("Take its car into the garage", self._take_car),
            MenuEntry("Drive it without the rules", self._drive_freely),
        ]

    def _send(self) -> None:
        assert self._event
        sharing.send_run(self.app, self._event, then=self._look_at_kept)

    def _ask_for_replay(self) -> None:
        file_dialog.ask_open(self.app, "Add a replay", Path.cwd(), [SUFFIX], self.on_drop)

    def _take_car(self) -> None:
        assert self._event
        receiving.take_setup_of(self.app, self._event)

    def _drive_freely(self) -> None:
        assert self._event
        plain = event_course(self._event).model_copy(update={"event": None})
        self.app.choose_track(plain, None, remember=False)
        navigation.drive(self.app)


def _refusal_lines(title: str, refusals: list[Refusal], color: Color) -> Iterator[_StandingsLine]:
    if refusals:
        heading = f"{title}: {counted(len(refusals), 'run')}"
        yield _StandingsLine([heading], _WHOLE_ROW, color, theme.STRONG)
    for file, reason, path in refusals:
        yield _StandingsLine(
            (file, reason), _REFUSAL_COLUMNS, palette.MUTED, theme.BODY, path, reason
        )
