"""Editing setups without a window: undo, A and B, files, and the numbers behind the plots."""
