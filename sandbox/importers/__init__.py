"""Other people's formats, turned into editable tracks."""
