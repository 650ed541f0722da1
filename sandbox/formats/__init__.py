"""Files: TOML, safe saves, the user's folder and sharing."""
