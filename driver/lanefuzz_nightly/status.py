"""Exit statuses, which are those of `lanefuzz`, and the errors that lead to them."""

from enum import IntEnum


class Exit(IntEnum):
    """Where several apply, the largest wins."""

    NOTHING_NEW = 0
    SOMETHING_NEW = 1
    CANNOT_CHECK = 2
    INTERNAL_ERROR = 3


class NightlyError(Exception):
    """Bad input or a broken environment. The message is for the user."""


class LanefuzzFault(NightlyError):
    """`lanefuzz` ended with an internal error, so trying again would not help."""
