"""The exceptions whose messages are shown to users."""

from collections.abc import Sequence


class UserError(ValueError):
    """A request is invalid. The message is plain text that gives the cause and the remedy."""


class NameResolutionError(UserError):
    """`query` does not identify one name. `suggestions` are full names that the caller may see."""

    # The defaults let pickle, which passes only the message, return it from a worker process.
    def __init__(self, message: str, query: str = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.query = query
        self.suggestions = tuple(suggestions)


class NameNotFoundError(NameResolutionError):
    """`query` matches no name. `suggestions` are the similar names, if there are any."""


class AmbiguousNameError(NameResolutionError):
    """`query` matches several names, the first of which are `suggestions`."""


class BudgetExceededError(Exception):
    """A command has reached a limit on its work. The message names the limit.

    It is not a `UserError`, because rules catch those and continue with another action.
    """
