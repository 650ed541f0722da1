import pytest

from sandbox.app.application import Screen
from sandbox.core.errors import SandboxError
from sandbox.gui import dialogs, popup, scrolling, text_fields, widgets
from sandbox.gui.rect import Column, Rect


class Form(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.values = {"on": False, "size": "s", "level": 0.5, "name": "Harbor", "width": 12.0}
        self.values |= {"ground": "grass", "row": None}
        self.calls = []

    def setter(self, name):
        return lambda value: self.values.update({name: value})

    def caller(self, name):
        return lambda: self.calls.append(name)

    def draw(self, ui):
        ui.panel(Rect(0, 0, 340, 600))
        column, values, setter = Column(Rect(20, 20, 300, 560)), self.values, self.setter
        widgets.button(ui, column.take(32), "Save", self.caller("save"), tip="Writes the file")
        widgets.button(ui, column.take(32), "Never", self.caller("never"), enabled=False)
        widgets.toggle(ui, column.take(32), "Closed", values["on"], setter("on"))
        sizes = {"s": "Small", "l": "Large"}
        widgets.choice(ui, column.take(32), sizes, values["size"], setter("size"))
        widgets.slider(
            ui, column.take(32), values["level"], 0, 1, setter("level"), step=0.1,
            on_done=self.caller("done"),
        )  # fmt: skip
        text_fields.text_field(ui, column.take(32), values["name"], setter("name"), limit=12)
        text_fields.number_field(
            ui, column.take(32), values["width"], setter("width"), low=3, high=50, unit="m"
        )
        grounds = {"grass": "Grass", "ice": "Ice"}
        popup.dropdown(ui, column.take(32), grounds, values["ground"], setter("ground"))
        scrolling.scroll_list(
            ui, column.rest, range(5000), 30, lambda row, n: ui.paint.label(f"Row {n}", row),
            setter("row"), name="rows",
        )  # fmt: skip

    def on_press(self, pointer):
        self.calls.append("canvas")


@pytest.fixture
def form(game):
    return game.show(Form(game.app))


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_every_widget_works_by_mouse(game, form, size):
    game.resize(*size)
    for place in ("Save", "Never", "Closed", "Large", "Grass", "Ice", "Row 2", (330, 5), (700, 5)):
        game.click(place)
    slider = game.control("slider")
    game.drag(slider.center, (slider.right + 200, 0))
    assert form.calls == ["save", "canvas", "done"]
    changed = {"on": True, "size": "l", "level": 1, "ground": "ice", "row": 2}
    assert changed.items() <= form.values.items()


@pytest.mark.parametrize("device", ["keys", "pad"])
def test_every_widget_works_by_keys_and_by_pad(game, form, device):
    game.plug_pad()
    for step in "a down a down right down left down down down a down a down down a".split():  # noqa: SIM905
        game.tap_pad(step) if device == "pad" else game.tap("enter" if step == "a" else step)
    assert form.calls == ["save", "done"]
    changed = {"on": True, "size": "l", "level": 0.4, "ground": "ice", "row": 1}
    assert changed.items() <= form.values.items()


def test_a_press_dragged_off_a_button_or_cut_short_is_no_click(game, form):
    game.drag("Save", (700, 300))
    game.mouse_down("Save")
    game.lose_focus()
    game.mouse_up()
    assert form.calls == []


def test_a_held_arrow_runs_down_a_list_which_follows(game, form):
    game.click("Row 0")
    game.press("down")
    game.run(2.5)
    game.release("down")
    game.tap("enter")
    assert form.values["row"] > 20
    assert game.sees(f"Row {form.values['row']}")
    assert "Row 0" not in game.texts()


def test_a_list_scrolls_by_the_wheel_and_by_its_bar(game, form):
    game.scroll("Row 1", -3)
    assert "Row 1" not in game.texts()
    bar = game.control("rows bar")
    game.drag((bar.center_x, bar.y + 5), (bar.center_x, 5000))
    assert game.sees("Row 4999")


def test_text_is_edited_cut_and_pasted_within_its_limit(game, form):
    game.click("Harbor")
    game.type("Nürburg")
    game.tap("shift+left", "shift+left", "ctrl+x", "backspace", "home", "ctrl+v")
    game.paste("\nand far too much")
    game.tap("enter")
    assert form.values["name"] == "rgand faNürb"


def test_leaving_a_field_commits_and_escape_undoes(game, form):
    game.click("Harbor")
    game.type("Lost")
    game.tap("esc")
    assert game.app.top is form
    game.click("Harbor")
    game.tap("n", "o", "tab", "9")
    game.click("Save")
    assert (form.values["name"], form.values["width"], form.calls) == ("no", 9, ["save"])
    assert not game.app.settings.muted


@pytest.mark.parametrize(
    ("typed", "width"), [("7,5", 7.5), (" 20 m", 20), ("99", 12), ("nan", 12), ("wide", 12)]
)
def test_a_number_is_taken_as_people_type_it_or_refused_with_its_range(game, form, typed, width):
    game.click("12")
    game.type(typed)
    game.tap("enter")
    assert form.values["width"] == width
    assert game.sees("from 3 to 50 m") == (width == 12)


def test_a_tooltip_waits_for_the_pointer_to_rest(game, form):
    game.move("Save")
    assert not game.sees("Writes the file")
    game.run(1)
    assert game.sees("Writes the file")


def test_a_dialog_keeps_input_from_the_screen_below(game, form):
    save = game.find("Save")
    dialogs.confirm(game.app, "Sure?", "Really.", {"Yes": form.caller("yes")})
    game.click(save)
    game.tap("enter")
    assert (form.calls, game.app.top) == (["yes"], form)


def test_a_prompt_stays_until_its_answer_is_accepted(game, form):
    def take(text):
        if not text.isdecimal():
            raise SandboxError("Digits only.")
        form.calls.append(text)

    dialogs.prompt(game.app, "Seed", "none", take)
    game.tap("enter")
    assert game.sees("Digits only.")
    game.tap("4", "2", "enter")
    assert (form.calls, game.app.top) == (["42"], form)
    game.run(5)
    assert not game.sees("Digits only.")


@pytest.mark.parametrize(
    ("before", "high", "after"),
    [(1300, 5000, [1190]), (0, 5000, [1190]), (1.5, 10, [1.19]), (1.5, 5000, [])],
)
def test_a_comma_parts_thousands_unless_it_must_or_may_be_a_point(game, before, high, after):
    taken, field = [], Rect(100, 100, 200, 32)
    game.show(Screen(game.app)).draw = lambda ui: text_fields.number_field(
        ui, field, before, taken.append, low=0, high=high, decimals=4
    )
    game.click(field)
    game.type("1,190")
    game.tap("enter")
    assert taken == after
    assert game.sees("could be 1190 or 1.19") == (not after)
