"""What a stream of frames is worth: laps, combos, judged runs and spins."""
