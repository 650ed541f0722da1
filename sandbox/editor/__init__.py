"""The edited track: its document, undo history and tools. Needs no window."""
