"""A car's setup, and the tires and driveline that turn it into forces."""
