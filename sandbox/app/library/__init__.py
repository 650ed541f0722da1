"""The lists of tracks, setups and replays, with their search and their menus."""
