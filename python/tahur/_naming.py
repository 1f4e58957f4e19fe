"""What a run knows a user's policy by."""

import dis
import zlib
from collections.abc import Iterator
from functools import partial
from numbers import Number
from types import CodeType, FunctionType


def name_of(policy: object) -> str | None:
    """That of its class. The arguments of a `partial` follow, as in `Greedy:epsilon=0.1`."""
    if not isinstance(policy, partial):
        return getattr(policy, "__name__", None)
    name = name_of(policy.func)
    keywords = [f"{keyword}={value}" for keyword, value in policy.keywords.items()]
    # A comma would end the name.
    return name and ":".join([name, *map(str, policy.args), *keywords]).replace(",", "")


def version_of(policy: object) -> str:
    """A checksum that changes when it is edited, so that its stored days do not pass for new ones.

    It covers the code of the class and of its bases, the functions and classes of the same module
    that they use, and the numbers and texts that any of those name.
    """
    while isinstance(policy, partial):
        policy = policy.func
    parts = _parts_of(policy, getattr(policy, "__module__", None), seen=set())
    return f"{zlib.crc32(' '.join(parts).encode(errors='replace')):08x}"


def _parts_of(thing: object, module: str | None, seen: set[int]) -> Iterator[str]:
    if isinstance(thing, Number | str | bytes):
        yield repr(thing)
    elif isinstance(thing, tuple):
        for item in thing:
            yield from _parts_of(item, module, seen)
    elif id(thing) not in seen:
        seen.add(id(thing))
        yield from _parts_of(_contents_of(thing, module), module, seen)


def _globals_in(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_in(instruction.argval)


def _contents_of(thing: object, module: str | None) -> tuple[object, ...]:
    if isinstance(thing, CodeType):
        return thing.co_code, thing.co_names, thing.co_consts
    if isinstance(thing, FunctionType):
        cells = [cell.cell_contents for cell in thing.__closure__ or ()]
        named = [thing.__globals__.get(name) for name in _globals_in(thing.__code__)]
        used = [it for it in (*cells, *named) if getattr(it, "__module__", module) == module]
        return thing.__code__, thing.__defaults__, *(thing.__kwdefaults__ or {}).values(), *used
    if isinstance(thing, staticmethod | classmethod):
        return (thing.__func__,)
    if isinstance(thing, type):
        members = vars(thing).items()
        own = [value for name, value in members if callable(value) or not name.startswith("__")]
        return *own, *thing.__bases__
    return ()
