"""Tools turn pointer events, in world coordinates, into edits. `editor.py` lists them."""
