"""The garage: the screen that edits a setup, and the quick panel for changes while driving."""
