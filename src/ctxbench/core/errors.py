"""Errors that end a command with a message instead of a traceback."""


class UsageError(Exception):
    """An invalid argument or unusable input. The command prints the message and exits with code 2."""
