"""The error that users are meant to read."""


class SandboxError(Exception):
    """Something the user can put right. The message says what and where, and needs no traceback."""
