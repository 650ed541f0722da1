"""The picker, the pause menu, settings and help."""
