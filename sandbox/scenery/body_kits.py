"""The parts of each body kit, placed to suit whichever body it is fitted to."""

from typing import NamedTuple

from sandbox.core.palette import Color, rgb
from sandbox.scenery.car_bodies import BodyShape, Trim, splitter, wing
from sandbox.vehicle.setup import KitName


class Kit(NamedTuple):
    trim: tuple[Trim, ...]
    flare: float
    """Meters by which the wheel arches stand out."""
    rims: Color


def kit_for(name: KitName, body: BodyShape) -> Kit:
    nose, deck = body.deck[0][1], body.deck[-1][1]
    # A body with no trunk carries its wing on the end of its roof.
    has_trunk = body.roof is None or body.glass[-1][0] > -0.42
    back, perch = (-0.465, deck) if has_trunk or not body.roof else (body.roof[1], body.height)
    span, rise = (1.0, 1.0) if has_trunk else (0.8, 0.5)
    skirts = Trim(0, 0.48, 0.4, 0.1, "accent", thickness=0.07, low=0.12)
    ducktail = Trim(back - 0.02, 0, 0.05, 0.8 * span, "accent", thickness=0.11, low=perch)
    fins = tuple(Trim(-0.49, y, 0.07, 0.015, "dark", thickness=0.2, low=0.08) for y in (0.1, 0.3))
    match name:
        case "street":
            lip = splitter(0.94)._replace(paint="accent", thickness=0.07)
            return Kit((lip, skirts, ducktail), 0.0, rgb("c98f4a"))
        case "widebody":
            scoop = Trim(0.3, 0, 0.1, 0.3, "dark", thickness=0.09)
            return Kit((splitter(1.1), skirts, ducktail, scoop, *fins), 0.13, rgb("f4f1ea"))
        case "rally":
            lamps = (
                Trim(0.505, y, 0.025, 0.125, "lamp", 0.1, thickness=0.22, low=nose - 0.08)
                for y in (0.07, 0.21)
            )
            flaps = (
                Trim(x, 0.46, 0.006, 0.2, "accent", thickness=0.3, low=0.07) for x in (0.2, -0.41)
            )
            spoiler = wing(back, 0.08, 0.84 * span, perch, 0.22 * rise, "accent")
            return Kit((*lamps, *flaps, *spoiler), 0.05, rgb("e8c04a"))
        case "gt":
            blade = wing(back, 0.09, 1.08 * span, perch, 0.42 * rise, "accent")
            return Kit((splitter(1.04), skirts, *fins, *blade), 0.06, rgb("e5383b"))
        case "kaido":
            chin = Trim(0.51, 0, 0.12, 0.92, "accent", thickness=0.06, low=0.11)
            pipes = (
                Trim(-0.515, y, 0.018, 0.045, "chrome", thickness=height, low=0.25)
                for y, height in ((0.2, 1.75), (0.28, 1.5))
            )
            return Kit(
                (chin, skirts, ducktail._replace(thickness=0.2), *pipes), 0.11, rgb("ff8fc4")
            )
        case "attack":
            tray = Trim(0.48, 0, 0.11, 1.06, "dark", thickness=0.03, low=0.1)
            fences = Trim(0.48, 0.53, 0.11, 0.015, "accent", thickness=0.16, low=0.1)
            blades = wing(back - 0.02, 0.12, 1.2 * span, perch, 0.55 * rise)
            return Kit((tray, fences, skirts, *fins, *blades), 0.1, rgb("8a93a3"))
