"""The two ways in which storage fails: for a moment, or so that the server cannot start."""

from dicehall_engine import Refusal


class Unavailable(Refusal):
    """Storage failed or did not answer. A write may or may not have happened."""

    def __init__(self) -> None:
        super().__init__("unavailable", "The server cannot use its store just now. Try again in a moment.")


class CannotOpen(Exception):
    """The message is one line for the operator."""
