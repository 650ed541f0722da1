"""Steps that the tests of the garage and of the compare screen share."""


def enter(game, path, value):
    game.click(game.control(path))
    game.type(str(value))
    game.tap("enter")
    game.run()


def press(game, name):
    """A button whose label is also among the key hints."""
    game.click(game.control(name))
    game.run()
