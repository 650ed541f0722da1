"""The driving screen."""
