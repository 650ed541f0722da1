"""Hypothesis strategies that span the ranges which the models themselves state."""

from typing import Literal, get_args, get_origin

from hypothesis import strategies as st

from sandbox import CarSetup, Controls
from sandbox.core.schema import Spec

_LISTS = {
    "gears": st.sets(st.floats(0.3, 8), min_size=1, max_size=10).map(
        lambda ratios: sorted(ratios, reverse=True)
    ),
    "torque_curve": st.dictionaries(
        st.floats(0, 20000), st.floats(0, 2500), min_size=1, max_size=4
    ).map(lambda points: [{"rpm": rpm, "torque": points[rpm]} for rpm in sorted(points)]),
}


def _values_of(name, field):
    kind = field.annotation
    if name in _LISTS:
        return _LISTS[name]
    if name == "appearance":
        return st.just({})
    if name == "estimated":
        return st.just(())
    if kind is str:
        return st.just("Any")
    if get_origin(kind) is Literal:
        return st.sampled_from(get_args(kind))
    if (table := next(iter(get_args(kind)), None)) and issubclass(table, Spec):
        return st.none() | _instances_of(table)
    if isinstance(kind, type) and issubclass(kind, Spec):
        return _instances_of(kind)
    low, high = (
        next(getattr(rule, bound) for rule in field.metadata if hasattr(rule, bound))
        for bound in ("ge", "le")
    )
    return st.sampled_from([low, high]) | st.floats(low, high)


def _instances_of(model):
    fields = {name: _values_of(name, field) for name, field in model.model_fields.items()}
    return st.fixed_dictionaries(fields).map(model.model_validate)


any_setup = _instances_of(CarSetup)

_pedal = st.sampled_from([0, 1]) | st.floats(-1, 2)
any_controls = st.builds(
    Controls, st.floats(-2, 2), _pedal, _pedal, _pedal, _pedal, st.none() | st.integers(-3, 12)
)
