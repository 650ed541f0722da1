from sandbox.vehicle.setup import AIR_DENSITY as AIR_DENSITY
