"""Tools turn pointer events, in world coordinates, into edits. `toolbox` lists them."""
