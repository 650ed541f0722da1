"""Tells whether two setups drive alike, whatever they are called and however they are painted."""

import hashlib

from sandbox.vehicle.setup import CarSetup


def setup_fingerprint(car: CarSetup) -> str:
    """Twelve hex digits. Defaults are left out, so a field added later changes no fingerprint."""
    setup = car.model_dump_json(exclude=set(CarSetup.COSMETIC), exclude_defaults=True)
    return hashlib.sha256(setup.encode()).hexdigest()[:12]
