"""A battle's verdict, with its reasons on a map and a gap graph, and any other contest's table."""

from functools import partial

from sandbox.app.application import App
from sandbox.app.menus.menu_page import MenuEntry
from sandbox.app.play.contest import ContestDrive
from sandbox.app.review.results_page import LINE, ResultsPage
from sandbox.app.review.tandem_charts import draw_gap, tandem_map
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.game.career import KNOCKOUT, PLAYER
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Column, Rect
from sandbox.modes.battle import BattleCard
from sandbox.race.race_order import ordinal
from sandbox.race.tandem import Role, TandemResult

CATCH_UP_TICKS = 12
"""Run in each frame of the results, until the last robot is home."""


class BattleResults(ResultsPage):
    """Shown after every run. Each driver's score in each run opens its reasons."""

    title = "Tandem battle"

    def __init__(self, app: App, drive: ContestDrive) -> None:
        super().__init__(app, drive)
        battle = drive.run.scorecard
        assert isinstance(battle, BattleCard)
        self._contest, self._battle, self._colors = drive, battle, drive.colors
        self._names = [each.name for each in battle.competitors]
        self._first_shown = (len(battle.runs) - 1) // 2 * 2
        latest, role = battle.runs[-1], battle.role_of(drive.players[0].seat.index)
        self._select(latest, latest.fault.role if latest.fault else role)

    def _select(self, result: TandemResult, role: Role) -> None:
        self._result, self._role = result, role
        self._losses = result.lead_deductions if role == "lead" else result.chase_deductions
        self.marked_loss = next(iter(self._losses), None)
        self._map = tandem_map(self._battle.track, result, self._losses, self._names, self._colors)

    def next_steps(self) -> list[MenuEntry]:
        battle, steps = self._battle, super().next_steps()
        if battle.is_over:
            is_final = self._drive.match.event == KNOCKOUT.name  # its result stands
            return [step for step in steps if not (is_final and step.action == "reset")]
        role = "lead" if battle.chase == self._drive.players[0].seat.index else "chase"
        label = "One more time" if battle.verdict else f"Run {len(battle.runs) + 1}: you {role}"
        if len(self._drive.players) > 1 and not battle.verdict:
            label = f"Run {len(battle.runs) + 1}: swap places"
        again = steps[0]._replace(label="Start the battle over")
        return [MenuEntry(label, self._next_run), again, *steps[1:]]

    @property
    def is_success(self) -> bool:
        is_knockout = self._drive.match.event == KNOCKOUT.name
        return self._battle.is_over and (is_knockout or super().is_success)

    def _next_run(self) -> None:
        self._contest.next_round()
        self.close()

    def _headline(self) -> tuple[str, Color, str]:
        verdict, latest = self._battle.verdict, self._battle.runs[-1]
        if verdict is None:
            reason = "The roles now swap, and both runs are added up."
            if fault := latest.fault:
                name = self._battle.name_of(latest, fault.role)
                reason = f"{name} {fault.reason}, and scores nothing for it. {reason}"
            return f"After run {len(self._battle.runs)}", palette.TEXT, reason
        if verdict.winner is None:
            return "One more time", palette.ACCENT, verdict.reason
        name = self._names[verdict.winner]
        is_loss = len(self._drive.players) == 1 and name != PLAYER
        headline = "You win" if name == PLAYER else f"{name} wins"
        return headline, palette.BAD if is_loss else palette.GOOD, verdict.reason

    def draw_body(self, ui: Ui, body: Rect) -> None:
        side, right = body.cut_left(440, theme.PAD)
        graph, chart = right.cut_bottom(round(right.height * 0.34), theme.PAD)
        self._map.draw(ui.paint, chart, self.marked_loss)
        ui.panel(graph)
        draw_gap(ui, graph.inset(12, theme.GAP), self._result)
        ui.panel(side)
        rows, (headline, color, reason) = Column(side.inset(20, 12), gap=0), self._headline()
        ui.paint.label(headline, rows.take(56), theme.DISPLAY, color)
        rows.take(ui.paint.paragraph(reason, rows.rest), gap=theme.GAP)
        self._draw_scores(ui, rows)
        rows.take(theme.GAP)
        name = self._battle.name_of(self._result, self._role)
        title = f"Where {'you' if name == PLAYER else name} lost points in the {self._role}"
        title = title if self._losses else "No points were lost in this run"
        ui.paint.label(title, rows.take(LINE), theme.LABEL, palette.MUTED)
        self.draw_losses(ui, rows.rest, self._losses)

    def _draw_scores(self, ui: Ui, rows: Column) -> None:
        paint, results = ui.paint, self._battle.runs[self._first_shown :]
        titles = [f"Run {self._first_shown + n + 1}" for n in range(len(results))]
        *cells, total = _score_cells(rows.take(20))[1:]
        for cell, title in (*zip(cells, titles, strict=False), (total, "Total")):
            paint.label(title, cell, theme.LABEL, palette.MUTED, "center")
        for index, name in enumerate(self._names):
            who, *cells, total = _score_cells(rows.take(theme.ROW, 4))
            paint.circle(who.x + 6, who.center_y, 6, self._colors[index])
            paint.label(name, who.cut_left(20)[1], theme.STRONG)
            points = 0.0
            for cell, result in zip(cells, results, strict=False):
                role: Role = "lead" if result.lead == index else "chase"
                score = result.lead_score if role == "lead" else result.chase_score
                points += score
                widgets.button(
                    ui, cell, f"{role} {score:.1f}", partial(self._select, result, role),
                    selected=result is self._result and role == self._role,
                )  # fmt: skip
            paint.label(f"{points:.1f}", total, theme.HEADING, align="center")


class ContestResults(ResultsPage):
    def __init__(self, app: App, drive: ContestDrive) -> None:
        super().__init__(app, drive)
        self.title = drive.run.mode.title
        self._own = [player.seat.index for player in drive.players]

    @property
    def is_animated(self) -> bool:
        return not self.run.scorecard.is_over

    def update(self, seconds: float) -> None:
        if not self.run.scorecard.is_over:
            for _ in range(CATCH_UP_TICKS):
                self.run.step()

    def draw_body(self, ui: Ui, body: Rect) -> None:
        ui.panel(body)
        paint, card = ui.paint, self.run.scorecard
        headings, order = card.table()
        rows = Column(body.inset(theme.MARGIN, theme.PAD), gap=0)
        position, best = next((n, row[0]) for n, row in enumerate(order, 1) if row[0] in self._own)
        outcome = f"finished {ordinal(position)}" if card.result_of(best) else "did not finish"
        color = palette.GOOD if position == 1 else palette.TEXT
        headline = f"{card.competitors[best].name} {outcome}"
        paint.label(headline, rows.take(58, theme.GAP), theme.DISPLAY, color)
        for cell, title in zip(_cells(rows.take(LINE), len(headings))[2:], headings, strict=True):
            paint.label(title, cell, theme.LABEL, palette.MUTED, "right")
        height = min(rows.rest.height / len(order), 48)
        for number, (index, figures) in enumerate(order, 1):
            row = rows.take(height)
            if index in self._own:
                paint.rect(row.inset(-theme.GAP, 1), theme.SELECTED, theme.RADIUS)
            place, name, *cells = _cells(row, len(headings))
            paint.label(ordinal(number), place, theme.HEADING)
            paint.circle(name.x + 6, name.center_y, 6, self._drive.colors[index])
            paint.label(card.competitors[index].name, name.cut_left(22)[1], theme.STRONG)
            for cell, text in zip(cells, figures, strict=True):
                paint.label(text, cell, align="right")


def _score_cells(row: Rect) -> list[Rect]:
    """The driver, two runs and the total."""
    name, rest = row.cut_left(120, 4)
    total, runs = rest.cut_right(60, 4)
    return [name, *runs.columns(2, 6), total]


def _cells(row: Rect, count: int) -> list[Rect]:
    place, rest = row.cut_left(60)
    name, figures = rest.cut_left(200)
    return [place, name, *figures.columns(count)]
