"""The picker, the career, the drift school, the pause menu, settings and help."""
