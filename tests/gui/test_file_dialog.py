import pytest

from sandbox.gui.file_dialog import ask_open, ask_save


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "files/Étapes").mkdir(parents=True)
    for name in ("Étapes/Pass.TOML", "loop.toml", "notes.txt", ".hidden.toml"):
        (tmp_path / "files" / name).touch()
    return tmp_path / "files"


def test_it_lists_folders_and_fitting_files_and_opens_one(game, folder):
    chosen = []
    ask_open(game.app, "Open", folder, [".toml"], chosen.append)
    assert [game.sees(name) for name in ("loop.toml", "notes", "hidden")] == [True, False, False]
    game.click("Étapes")
    assert game.layout_faults() == []
    game.click("Pass.TOML")
    assert chosen == [folder / "Étapes/Pass.TOML"]


def test_a_whole_path_may_be_pasted_in_quotes(game, folder, home):
    chosen = []
    ask_open(game.app, "Open", home / "not made yet", [".toml"], chosen.append)
    game.paste(f'"{folder / "loop.toml"}"')
    game.tap("enter")
    assert chosen == [folder / "loop.toml"]


def test_saving_adds_the_suffix_and_asks_before_replacing(game, folder):
    chosen = []
    ask_save(game.app, "Save as", folder / "new.toml", chosen.append)
    game.type("loop")
    game.tap("enter")
    assert game.sees("loop.toml exists")
    game.tap("esc")
    assert chosen == []
    game.click("Save")
    game.click("Replace")
    assert chosen == [folder / "loop.toml"]
    assert len(game.app.screens) == 1


@pytest.mark.parametrize("name", [" ", "x" * 900])
def test_an_impossible_name_gets_a_message(game, folder, name):
    ask_save(game.app, "Save as", folder / "new.toml", pytest.fail)
    game.paste(name)
    game.tap("enter")
    assert [toast.kind for toast in game.app.toasts.shown] == ["bad"]
    assert game.sees("Save as")


def test_a_dropped_file_is_opened_but_never_saved_over(game, folder):
    chosen = []
    ask_open(game.app, "Open", folder, [".toml"], chosen.append)
    game.drop(folder / "loop.toml")
    ask_save(game.app, "Save as", folder / "new.toml", chosen.append)
    game.drop(folder / "notes.txt")
    assert chosen == [folder / "loop.toml"]
