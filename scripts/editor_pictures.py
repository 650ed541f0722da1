"""Makes the pictures of docs/editor.md, by working the real editor with mouse and keys."""

from math import pi, sin
from pathlib import Path
from tempfile import TemporaryDirectory

from sandbox.editor.document import Document
from scripts.pictures import new_game, shoot
from tests.app.editor.studio import Studio
from tests.app.editor.test_import_screen import write_town
from tests.app.editor.test_venue import build

COURSE = (
    (-40, -64), (40, -64), (108, -50), (112, 14), (62, 22),
    (30, 62), (-18, 46), (-46, 8), (-88, 40), (-118, -20),
)  # fmt: skip


def shoot_when_settled(studio, name):
    game, live = studio.game, studio.screen.live
    if studio.document.track:
        game.run()
        game.until(
            lambda: live.survey and (live.is_lap_current or not live.shows_robot), patience=180
        )
        live.lap_clock = 7.0
    for _ in range(30):  # the scenery is painted a tile a frame
        game.send("on_draw")
    shoot(game, name)


def along(studio, start, end, offset):
    return [studio.on_road(start + (end - start) * n / 24, offset) for n in range(25)]


def dress(studio):
    game = studio.game
    game.tap("e")
    studio.drag(*along(studio, 0.14, 0.3, -6))
    studio.drag(*along(studio, 0.76, 0.95, -6))
    game.tap("z")
    studio.drag(*along(studio, 0.21, 0.3, -6))
    studio.drag(*along(studio, 0.87, 0.95, -6))
    game.tap("i")
    studio.click(studio.on_road(0.49, 6), studio.on_road(0.635, -6))
    game.tap("p", "p")
    swell = [studio.on_road(0.57 - n / 200, -8 - 10 * sin(pi * n / 24)) for n in range(25)]
    studio.drag(*along(studio, 0.45, 0.57, -8), *swell[:-1])
    game.tap("o")
    studio.drag((-20, 0), (30, 0))
    game.tap("o", "o")
    studio.drag((-20, -14), (30, -14))
    game.tap("j")
    studio.click(studio.on_road(0.14), (72, -22), studio.on_road(0.385))
    game.tap("2")
    studio.drag((-78, -30), (-52, -14))
    game.tap("v", "esc")
    game.click(game.control("Theme"))
    game.click("Forest")
    for index, pixels in ((3, 18), (6, 26)):
        x, y = studio.on_strip(index)
        game.drag((x, y), (x, y - pixels))


def shoot_import(game):
    with TemporaryDirectory() as folder:
        game.drop(write_town(Path(folder) / "my-town.json"))
        screen = game.app.top
        game.until(lambda: screen.result)
        game.scroll(screen.view.rect.center, -3)
        for place in ((-300, -70), (70, -150), (300, 220), (-70, 150)):
            game.click(screen.view.to_screen(*place))
        game.until(lambda: not screen.is_working)
        shoot(game, "editor-import")


def shoot_venue(studio):
    game = studio.game
    game.tap("h")
    studio.screen.show_document(Document())
    build(studio)
    studio.fill_in("Name", "Kestrel Ring")
    game.click(game.control("Theme"))
    game.click("Circuit")
    game.click(game.control("Layout"))
    game.click("Club")
    game.tap("home")
    game.move((0, 0))
    shoot_when_settled(studio, "editor-layouts")


def main(game):
    studio = Studio(game)
    game.drag((600, 300), (600, 270), button="right")  # clear of the buttons on the empty map
    studio.click(*COURSE, COURSE[0])
    studio.fill_in("Name", "Old Quarry")
    studio.fill_in("Author", "Drift Sandbox")
    studio.fill_in("Width", "14")
    dress(studio)
    game.tap("home")
    studio.click(COURSE[3])
    game.move(studio.at(studio.on_road(0.44)))
    shoot_when_settled(studio, "editor")

    game.tap("esc", "h", "l")
    studio.click(studio.on_road(0.08, 16), studio.on_road(0.09, -16))
    game.tap("enter", "v", "b")
    game.move((0, 0))
    game.until(lambda: studio.screen.problems)
    shoot_when_settled(studio, "editor-feedback")
    shoot_venue(studio)
    shoot_import(game)


if __name__ == "__main__":
    with new_game() as game:
        main(game)
