"""A device's named inputs, each from 0 to 1, and which of them count as pressed."""

_PRESSED_AT, _RELEASED_AT = 0.6, 0.4


class InputLevels:
    def __init__(self) -> None:
        self.levels: dict[str, float] = {}
        self.held: set[str] = set()
        self._spent: set[str] = set()

    def spend(self, name: str) -> None:
        """Ignore a button until it is let go: the B that closes a menu must not also rewind."""
        self._spent.add(name)
        self.levels[name] = 0.0

    def _take(self, levels: dict[str, float]) -> list[str]:
        """Name those that have gone down."""
        before = self.held
        self.held = {
            name
            for name, level in levels.items()
            if level > (_RELEASED_AT if name in before else _PRESSED_AT)
        }
        self._spent &= self.held
        self.levels = levels | dict.fromkeys(self._spent, 0.0)
        return sorted(self.held - before)
