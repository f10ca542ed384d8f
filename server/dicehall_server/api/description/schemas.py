"""Python's types as JSON Schema, in the part of it that OpenAPI 3.1 and AsyncAPI 3 share.

msgspec describes the plain values. It cannot describe the rest for us: it knows only what may be decoded,
while a field with a default is always there in what we send, and it refuses a union of several objects.
"""

import dataclasses
import inspect
import re
from collections.abc import Mapping, Sequence
from types import UnionType
from typing import (
    Annotated,
    Any,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import msgspec
from msgspec import Meta, Struct, UnsetType

from dicehall_server.wire.marks import Known, Shape

Schema = dict[str, Any]

PLACE = "#/components/schemas/"
_SEQUENCES = (list, tuple, set, frozenset, Sequence)


class Schemas:
    """Gives each named type one schema, and refers to it."""

    def __init__(self, names: Mapping[Any, str]) -> None:
        """`names` are for the classes whose own will not do."""
        self._names = names
        self._components: dict[str, Schema] = {}
        self._references: dict[tuple[type, bool], Schema] = {}

    def of(self, kind: Any, sent: bool) -> Schema:
        """`sent` is whether the server sends it, rather than reads it."""
        origin, inner = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._annotated(kind, sent)
        if origin in (Required, NotRequired):
            return self.of(inner[0], sent)
        if origin in (Union, UnionType):
            choices = [self.of(each, sent) for each in inner if each is not UnsetType]
            return {"anyOf": choices} if len(choices) > 1 else choices[0]
        if origin is tuple and inner and ... not in inner:
            items = self.of(Union[inner], sent)  # noqa: UP007
            return {"type": "array", "items": items, "minItems": len(inner), "maxItems": len(inner)}
        if origin in _SEQUENCES and inner:
            return {"type": "array", "items": self.of(inner[0], sent)}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(inner[1], sent)}
        if is_typeddict(kind) or dataclasses.is_dataclass(kind) or _is_struct(kind):
            return self._reference(kind, sent)
        return _plain(kind)

    def used_by(self, document: object) -> dict[str, Schema]:
        """The components that it refers to, directly or not."""
        used: dict[str, Schema] = {}
        unread = [document]
        while unread:
            for name in re.findall(f'"{PLACE}(\\w+)"', msgspec.json.encode(unread.pop()).decode()):
                if name not in used:
                    used[name] = self._components[name]
                    unread.append(used[name])
        return dict(sorted(used.items()))

    def _annotated(self, kind: Any, sent: bool) -> Schema:
        bare, *marks = get_args(kind)
        if shapes := [mark.kind for mark in marks if isinstance(mark, Shape)]:
            return self.of(shapes[-1], sent)
        metas = [mark for mark in marks if isinstance(mark, Meta)]
        if bare in (str, int, float):
            schema = _plain(kind)
        else:
            schema = self.object(bare, sent) if is_typeddict(bare) else dict(self.of(bare, sent))
        for mark in marks:
            if isinstance(mark, Known):
                schema["x-extensible-enum"] = list(mark.values)
        for meta in metas:
            notes: Schema = {"title": meta.title, "description": meta.description}
            notes |= meta.extra_json_schema or {}
            if schema.get("type") == "array":
                notes |= {"minItems": meta.min_length, "maxItems": meta.max_length}
            schema |= {key: value for key, value in notes.items() if value is not None}
        if name := schema.pop("title", None):
            self._components[name] = schema
            return {"$ref": PLACE + name}
        return schema

    def _reference(self, kind: Any, sent: bool) -> Schema:
        if (kind, sent) not in self._references:
            name = self._names.get(kind, kind.__name__.lstrip("_"))
            if (kind, not sent) in self._references:
                name += "Sent" if sent else "Given"
            for part in reversed(kind.__module__.split(".")):
                if name in self._components:
                    name = part.title().replace("_", "") + name
            # Taken before its fields are described, which may refer to it.
            self._references[kind, sent], self._components[name] = {"$ref": PLACE + name}, {}
            self._components[name] = self.object(kind, sent)
        return self._references[kind, sent]

    def object(self, kind: Any, sent: bool) -> Schema:
        """The schema itself of a Struct, a dataclass or a TypedDict."""
        fields, config = _fields(kind, sent), getattr(kind, "__struct_config__", None)
        if config and config.array_like:
            return {"type": "array", "items": {}}
        properties = {name: self.of(hint, sent) for name, hint, _ in fields}
        required = [name for name, _, always in fields if always]
        if config and config.tag is not None:
            properties = {config.tag_field: _plain_value(config.tag)} | properties
            required.insert(0, config.tag_field)
        schema: Schema = {"type": "object", "properties": properties, "required": required}
        if config and config.forbid_unknown_fields and not sent:
            schema["additionalProperties"] = False
        if kind.__doc__ and not kind.__doc__.startswith(f"{kind.__name__}("):
            schema["description"] = inspect.cleandoc(kind.__doc__)
        return schema


def _is_struct(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _fields(kind: Any, sent: bool) -> list[tuple[str, Any, bool]]:
    """Each field's name and type, and whether it is always there."""
    hints = get_type_hints(kind, include_extras=True)
    if is_typeddict(kind):
        return [(name, hint, name in kind.__required_keys__) for name, hint in hints.items()]
    if not _is_struct(kind):
        return [(field.name, hints[field.name], sent) for field in dataclasses.fields(kind)]
    whole = sent and not kind.__struct_config__.omit_defaults
    return [
        (field.encode_name, field.type, field.required or (whole and field.default is not msgspec.UNSET))
        for field in msgspec.structs.fields(kind)
    ]


def _plain_value(tag: str | int) -> Schema:
    return {"type": "string" if isinstance(tag, str) else "integer", "enum": [tag]}


def _plain(kind: object) -> Schema:
    (schema,), named = msgspec.json.schema_components([Any if kind is object else kind])
    schema = named.popitem()[1] if "$ref" in schema else schema
    if "pattern" in schema:
        # Python's `$` would let a newline through, but other languages have no `\A` or `\Z`.
        schema["pattern"] = schema["pattern"].replace(r"\A", "^").replace(r"\Z", "$")
    return schema
