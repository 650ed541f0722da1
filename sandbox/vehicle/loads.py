from sandbox.vehicle import suspension
from sandbox.vehicle.setup import Body, CarSetup


def LoadTransfer(body: Body) -> suspension.LoadTransfer:  # noqa: N802
    return suspension.LoadTransfer(CarSetup(name="Body", body=body))
