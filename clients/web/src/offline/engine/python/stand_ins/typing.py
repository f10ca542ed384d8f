"""The names of `typing` that the engine touches at run time. MicroPython ignores annotations."""

TYPE_CHECKING = False
Any = Final = object


class Protocol:
    pass


def cast(_kind: object, value: object) -> object:
    return value
