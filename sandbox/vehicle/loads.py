from sandbox.vehicle.suspension import LoadTransfer as LoadTransfer
