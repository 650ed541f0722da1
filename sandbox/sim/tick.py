"""One tick of all the cars in a world."""

from collections.abc import Sequence

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.sim.car import Car
from sandbox.sim.world import World


def step_cars(
    world: World, cars: list[Car], controls: Sequence[Controls], tick: int
) -> list[Frame]:
    """Each car pushes on its chassis, the world moves them together, and each makes a frame."""
    top_speed = 0.0
    for index, car in enumerate(cars):
        car.push(tick, controls[index])
        top_speed = max(top_speed, car.frame.speed)
    world.step(top_speed)
    return [car.observe(tick + 1) for car in cars]
