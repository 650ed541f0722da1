"""Asks for the kind, the length and the seed of a random track."""

from collections.abc import Callable
from functools import partial
from random import randrange

from sandbox.app.application import App
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.gui import text_fields, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.dialogs import Dialog
from sandbox.gui.rect import Column, Rect
from sandbox.track.generator import SHORTEST, USUAL_LENGTHS, TrackKind, generate_track
from sandbox.track.spec import MAX_LENGTH, TrackSpec

_KINDS: dict[TrackKind, str] = {"circuit": "Circuit", "pass": "Mountain pass"}
_OFFERED_SEEDS = 10_000
_LONGEST_SEED = 18


class GenerateDialog(Dialog):
    def __init__(self, app: App, on_done: Callable[[TrackSpec], object]) -> None:
        super().__init__(app)
        self._on_done = on_done
        self._kind: TrackKind = "circuit"
        self._length: float | None = None
        self._seed = str(randrange(1, _OFFERED_SEEDS))
        self._is_new = True

    def draw(self, ui: Ui) -> None:
        buttons = {"Generate": self._generate, "Cancel": self.close}
        column = Column(self.frame("Random track", 380, 3 * (theme.ROW + theme.GAP) + 20, buttons))

        def labeled(label: str) -> Rect:
            words, field = column.take(theme.ROW).cut_left(80)
            ui.paint.label(label, words, color=palette.MUTED)
            return field

        widgets.choice(ui, labeled("Kind"), _KINDS, self._kind, partial(setattr, self, "_kind"))
        set_length = partial(setattr, self, "_length")
        text_fields.number_field(
            ui, labeled("Length"), self._length, set_length, low=SHORTEST, high=MAX_LENGTH,
            unit="m", name="Length", placeholder="{:,.0f} to {:,.0f}".format(*USUAL_LENGTHS),
            on_clear=partial(set_length, None),
        )  # fmt: skip
        text_fields.text_field(
            ui, labeled("Seed"), self._seed, partial(setattr, self, "_seed"), name="Seed",
            limit=_LONGEST_SEED, on_enter=self._generate, typing=self._is_new,
        )  # fmt: skip
        self._is_new = False
        note = "The same three choices always give the same track."
        ui.paint.label(note, column.take(20), theme.CAPTION, palette.MUTED)

    def _generate(self) -> None:
        if not self._seed.strip().isdecimal():
            raise SandboxError("The seed must be a whole number.")
        spec = generate_track(self._kind, int(self._seed), self._length)
        self.close()
        self._on_done(spec)
