"""What stops work: for a while, or so that the server cannot start."""

from dicehall_engine import Refusal


class Unavailable(Refusal):
    """Storage failed or did not answer. A write may or may not have happened."""

    def __init__(self) -> None:
        super().__init__("unavailable", "The server cannot use its store just now. Try again in a moment.")


class Withheld(Unavailable):
    """The operator does not allow this for now, and nothing was written. Background work tries again."""

    def __init__(self, code: str, message: str) -> None:
        Refusal.__init__(self, code, message)


class CannotOpen(Exception):
    """The message is one line for the operator."""
