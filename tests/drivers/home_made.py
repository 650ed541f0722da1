"""Setups that the assists were not made for."""

from sandbox import load_car
from tests.vehicle.rig import both_axles, car

HOME_MADE = {
    "the default setup": car(),
    "a heavy truck": car(
        both_axles(cornering_stiffness=10, max_grip=0.8),
        body={"mass": 2400, "wheelbase": 3.3, "cg_height": 0.7, "front_weight": 0.56},
        engine={"torque_curve": [{"rpm": 1000, "torque": 700}], "redline_rpm": 5500},
        steering={"lock_deg": 45, "rate_deg_s": 300},
    ),
    "a kart": car(
        both_axles(cornering_stiffness=25, max_grip=1.2),
        body={"mass": 450, "wheelbase": 1.8, "cg_height": 0.25, "front_weight": 0.45},
        tires={"radius": 0.22, "inertia": 0.3},
        engine={
            "torque_curve": [{"rpm": 1000, "torque": 150}],
            "redline_rpm": 11000,
            "inertia": 0.05,
        },
        drivetrain={"differential": "welded"},
        brakes={"torque": 1500, "handbrake_torque": 900},
    ),
    "little power": car(engine={"torque_curve": [{"rpm": 1000, "torque": 110}]}),
    "little lock": car(steering={"lock_deg": 30}),
    "slow steering": car(steering={"rate_deg_s": 150}),
    "open differential": car(drivetrain={"differential": "open"}),
    "tail-heavy": car(body={"front_weight": 0.38}),
    "front drive": car(drivetrain={"layout": "fwd"}, body={"front_weight": 0.62}),
    "all-wheel drive": car(
        drivetrain={"layout": "awd"}, engine={"torque_curve": [{"rpm": 1000, "torque": 420}]}
    ),
}


def setup_named(name):
    return HOME_MADE.get(name) or load_car(name)
