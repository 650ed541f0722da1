"""A tire's temperature, pressure and wear, and what they do to its grip.

The tread is one mass, heated by the power of sliding and cooled by the air and the road, as in
Kobayashi, Weber and Gerdes (arXiv 2407.12989):

    HEAT_CAPACITY * T' = HEAT_SHARE * force * slip speed - cooling(speed) * (T - AMBIENT)
    wear'              = force * slip speed / life

The constants give plausible temperatures. They are not fitted to measurements of a real tire.
"""

from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.stateful import Stateful
from sandbox.vehicle.setup import TireHeat
from sandbox.vehicle.tires import Wheel

AMBIENT: Final = 20.0
ABSOLUTE_ZERO: Final = -273.15
ATMOSPHERE: Final = 1.013
"""In bar."""

HEAT_CAPACITY: Final = 6000.0
"""In J/K: 3 kg of tread at Speed Dreams' 2,000 J/(kg K)."""
HEAT_SHARE: Final = 0.3
"""Of the sliding power; the road and the smoke take the rest. A long drift reaches 90 to 160 °C."""
STILL_COOLING, WIND_COOLING = 65.9, 3.7
"""In W/K, and W/K for each m/s: Speed Dreams' 5.9 + 3.7 v on 1 m², plus 60 into the road."""

WINDOW_LOSS, MOST_LOSS = 0.05, 0.25
"""Grip falls with the square of the distance from the best temperature, as in Speed Dreams."""

AIR_WARMING: Final = 0.5
"""The air inside is taken to be halfway between the tread and the rim, which stays cool."""
BEST_PRESSURE, PRESSURE_LOSS = 2.3, 0.05
"""A usual warm pressure, in bar, and our estimate of the grip lost 1 bar away from it."""
PRESSURE_STIFFENING: Final = 0.3
"""Cornering stiffness grows as pressure to this power: about 1 % for each 0.08 bar."""

WEAR_LOSS, CORDS_SHOW, CORDS_LOSS = 0.05, 0.9, 0.25
"""Grip fades slowly with the tread, then quickly over its last tenth. Both are our estimates."""

INTERVAL: Final = 4 * TICK
"""Heat changes slowly, so the four tires take turns, one on each tick."""


class TireThermalModel(Stateful):
    REMEMBERS = ("temperature", "wear")

    def __init__(self, heat: TireHeat, cold_pressure: float, wheel: Wheel) -> None:
        self._wheel = wheel
        self._best, self._window = heat.best_temperature, heat.window
        self._life = heat.life * 1e6
        self._pressure_per_kelvin = (cold_pressure + ATMOSPHERE) / (AMBIENT - ABSOLUTE_ZERO)
        self._cold_pressure = cold_pressure
        self.temperature, self.wear = heat.start_temperature, 0.0
        self.apply()

    def advance(self) -> None:
        """Go on for INTERVAL, sliding as the wheel did on this tick."""
        wheel = self._wheel
        power = wheel.damping * wheel.frame.slip_speed**2
        cooling = STILL_COOLING + WIND_COOLING * abs(wheel.velocity_long)
        heating = HEAT_SHARE * power - cooling * (self.temperature - AMBIENT)
        self.temperature += heating * (INTERVAL / HEAT_CAPACITY)
        self.wear = min(self.wear + power * INTERVAL / self._life, 1.0)
        self.apply()

    def apply(self) -> None:
        """Hand the present condition to the wheel."""
        wheel, temperature, wear = self._wheel, self.temperature, self.wear
        warming = AIR_WARMING * (temperature - AMBIENT)
        pressure = self._cold_pressure + self._pressure_per_kelvin * warming
        off_best, off_pressure = (temperature - self._best) / self._window, pressure - BEST_PRESSURE
        loss = WINDOW_LOSS * off_best * off_best + PRESSURE_LOSS * off_pressure * off_pressure
        tread = 1.0 - WEAR_LOSS * wear
        if wear > CORDS_SHOW:
            tread -= CORDS_LOSS * (wear - CORDS_SHOW) / (1.0 - CORDS_SHOW)
        wheel.condition_grip = wheel.grip_factor = tread * (1.0 - min(loss, MOST_LOSS))
        wheel.softness = (BEST_PRESSURE / pressure) ** PRESSURE_STIFFENING
        wheel.temperature, wheel.pressure, wheel.wear = temperature, pressure, wear
