"""Random numbers that depend on the request alone, so that any run can be repeated."""

import os
import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

_entropy = random.Random("entropy")
_shared: random.Random = vars(random)["_inst"]
_unseeded = WeakSet([_entropy, _shared])  # Those for which no author has chosen a seed.
_plain_seed = random.Random.seed


@contextmanager
def repeatable() -> Iterator[None]:
    """`Random()` and `seed()` would draw on the operating system."""

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        (_unseeded.add if a is None else _unseeded.discard)(self)
        source = _entropy if self is _shared else _shared
        _plain_seed(self, source.getrandbits(64) if a is None else a, version)

    shared_seed = random.seed
    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = _shared.seed
    try:
        yield
    finally:
        random.Random.seed, random.seed = _plain_seed, shared_seed  # type: ignore[method-assign]


def replace_system_entropy() -> None:
    """NumPy, `secrets` and `uuid` all draw on this."""
    os.urandom = vars(random)["_urandom"] = _entropy.randbytes


class Redraw:
    """Gives new numbers to every generator whose seed nobody chose, for one cell's run."""

    def __init__(self, seed: str, names: Mapping[str, Any]) -> None:
        self._names = names
        self._states: list[tuple[Any, Any, str]] = []  # generator, old state, new state's repr
        for number, generator in enumerate(self._generators() if seed else ()):
            old, source = _state(generator), random.Random(f"{seed} {number}")
            is_python = isinstance(generator, random.Random)
            _put(
                generator, _state(source if is_python else type(generator)(source.getrandbits(128)))
            )
            self._states.append((generator, old, repr(_state(generator))))

    def finish(self) -> bool:
        """Say whether any were drawn. The others go back, so that the seed leaves no trace."""
        drew, unseeded = False, self._generators() if self._states else []
        for generator, old, new in self._states:
            if repr(_state(generator)) == new:
                _put(generator, old)
            elif any(generator is other for other in unseeded):
                drew = True
        return drew

    def _generators(self) -> list[Any]:
        values: list[Any] = [_entropy, _shared, *self._names.values()]
        found: list[Any] = [v for v in values if type(v) is random.Random and v in _unseeded]
        if numpy := sys.modules.get("numpy.random"):
            bits = [v.bit_generator for v in values if type(v) is numpy.Generator]
            # NumPy takes 128 bits where it is given no seed, and nobody types so many.
            found += [
                each
                for each in (numpy.get_bit_generator(), *bits)
                if type(entropy := getattr(each.seed_seq, "entropy", 0)) is int and entropy >> 64
            ]
        return list({id(each): each for each in found}.values())


def _state(generator: Any) -> Any:
    return generator.getstate() if isinstance(generator, random.Random) else generator.state


def _put(generator: Any, state: Any) -> None:
    if isinstance(generator, random.Random):
        generator.setstate(state)
    else:
        generator.state = state
