"""Assists and robots. They move the driver's controls and nothing else."""
