"""Checks JSON values against the TypedDicts that actions declare, and writes their schemas.

pydantic would do both, but importing it costs more than a whole request may.
"""

from functools import cache, partial
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from fairweather.core.errors import FairweatherError

# Marks an argument that leans on the conversation, such as a row number. Tools don't offer it.
SPOKEN = object()

DEEPEST = 16  # lists and objects within one another, where a shape holds itself

JSON_TYPES: dict[Any, tuple[str, str]] = {
    str: ("string", "text"),
    int: ("integer", "a whole number"),
    float: ("number", "a number"),
    bool: ("boolean", "true or false"),
    list: ("array", "a list"),
    dict: ("object", "an object"),
    NoneType: ("null", "null"),
}


def check(shape: Any, value: Any, name: str = "the arguments", depth: int = 0) -> None:
    """Raise an error that names the first part of `value` that doesn't fit."""
    shape, _ = _unwrap(shape)
    origin, options = get_origin(shape), get_args(shape)
    if depth > DEEPEST:
        raise FairweatherError(f"{name} is nested too deeply.")
    if origin in (Union, UnionType):
        _check_any_of(options, value, name, depth)
    elif origin is Literal:
        if value not in options or isinstance(value, bool):  # True equals 1
            raise FairweatherError(f"{name} must be one of: {', '.join(map(str, options))}.")
    elif is_typeddict(shape):
        _check_fields(shape, value, name, depth)
    elif shape is not Any:
        _check_type(origin or shape, value, name)
        if origin in (list, dict):
            for item in value.values() if origin is dict else value:
                check(options[-1], item, f"each of {name}", depth + 1)


def json_schema(
    shape: Any, *, closed: bool = False, within: tuple[type, ...] = ()
) -> dict[str, Any]:
    """The schema that tools see. A closed one admits no fields beyond those declared."""
    shape, marks = _unwrap(shape)
    described = {"description": mark for mark in marks if isinstance(mark, str)}  # noqa: B035
    return _bare_schema(shape, closed, within) | described


def _bare_schema(shape: Any, closed: bool, within: tuple[type, ...]) -> dict[str, Any]:
    if shape in within:  # not a $ref, which several models' servers refuse
        return {"type": "object", "description": "Takes the same keys as the object that holds it"}
    origin, options = get_origin(shape), get_args(shape)
    inner = partial(json_schema, closed=closed, within=(*within, shape))
    if origin in (Union, UnionType):
        return {"anyOf": [inner(option) for option in options]}
    if origin is Literal:
        return {"type": JSON_TYPES[type(options[0])][0], "enum": list(options)}
    if origin is list:
        return {"type": "array", "items": inner(options[0])}
    if is_typeddict(shape):
        fields = {name: hint for name, hint in _fields(shape).items() if not _is_spoken(hint)}
        return {
            "type": "object",
            "properties": {name: inner(hint) for name, hint in fields.items()},
            "required": [name for name in fields if name in _required(shape)],
            **({"additionalProperties": False} if closed else {}),
        }
    return {} if shape is Any else {"type": JSON_TYPES[origin or shape][0]}


def spoken_arguments(shape: type) -> set[str]:
    return {name for name, hint in _fields(shape).items() if _is_spoken(hint)}


def _is_spoken(hint: Any) -> bool:
    return SPOKEN in _unwrap(hint)[1]


def _required(shape: Any) -> set[str]:
    """`__required_keys__` alone misses the marks where a module postpones its annotations."""
    required = set(shape.__required_keys__)
    for name, hint in _fields(shape).items():
        mark = get_origin(get_args(hint)[0] if get_origin(hint) is Annotated else hint)
        if mark is Required:
            required.add(name)
        elif mark is NotRequired:
            required.discard(name)
    return required


@cache
def _fields(shape: type) -> dict[str, Any]:
    return get_type_hints(shape, include_extras=True)


def _unwrap(shape: Any) -> tuple[Any, list[Any]]:
    marks: list[Any] = []
    while get_origin(shape) in (Annotated, Required, NotRequired):
        shape, *more = get_args(shape)
        marks += more
    return shape, marks


def _check_type(kind: type, value: Any, name: str) -> None:
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise FairweatherError(f"{name} must be {JSON_TYPES[kind][1]}.")
    if isinstance(value, str) and value.encode(errors="replace").decode() != value:
        raise FairweatherError(f"{name} holds bytes that are not text.")


def _check_any_of(options: tuple[Any, ...], value: Any, name: str, depth: int) -> None:
    faults = []
    for option in options:
        try:
            return check(option, value, name, depth)
        except FairweatherError as fault:
            faults.append(fault)
    raise faults[0]


def _check_fields(shape: Any, value: Any, name: str, depth: int) -> None:
    _check_type(dict, value, name)
    fields = _fields(shape)
    if unknown := value.keys() - fields.keys():
        raise FairweatherError(f"'{min(unknown)}' is not one of {name}: {', '.join(fields)}.")
    if missing := _required(shape) - value.keys():
        raise FairweatherError(f"'{min(missing)}' is missing from {name}.")
    for field, item in value.items():
        check(fields[field], item, f"'{field}'", depth + 1)
