"""The part of `dataclasses` that the engine uses.

MicroPython drops class annotations, so the build writes each class's field names into its
decorator (build/offline-pack.ts). `frozen` is not enforced: the same code runs on CPython, where it is.
"""

from typing import Any


def dataclass(names: list[str], frozen: bool = False, slots: bool = False) -> Any:
    def decorate(cls: Any) -> Any:
        # Generated code builds an instance several times faster than a loop over its fields.
        scope = {"_" + name: getattr(cls, name) for name in names if hasattr(cls, name)}
        parameters = "".join([f", {name}=_{name}" if "_" + name in scope else f", {name}" for name in names])
        assignments = "".join([f"; self.{name} = {name}" for name in names])
        values = "".join([f"self.{name}, " for name in names])
        exec(f"def init(self{parameters}): pass{assignments}\ndef key(self): return ({values})", scope)
        key = scope["key"]
        cls._fields = names
        cls.__init__ = scope["init"]
        cls.__eq__ = lambda self, other: type(self) is type(other) and key(self) == key(other)
        cls.__hash__ = lambda self: hash(key(self))
        return cls

    return decorate


def replace(instance: Any, **changes: Any) -> Any:
    for name in instance._fields:
        if name not in changes:
            changes[name] = getattr(instance, name)
    return type(instance)(**changes)
