"""The compare screen: setups or recorded runs, side by side."""
