"""Chooses one version of each package that suits the browser's Python."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from resolvelib import AbstractProvider, BaseReporter, ResolutionImpossible, Resolver

from site_builder.python.packages.errors import PackageError, describe, not_pure
from site_builder.python.packages.index import fetch_wheel, list_versions
from site_builder.python.packages.lockfile import LOCK_NAME, Lock
from site_builder.python.packages.target import MARKERS, VERSION
from site_builder.python.packages.wheel import Wheel

MAX_WHEELS = 100

PYTHON = "Python"  # stands for the interpreter; names of packages are in lower case

Key = tuple[str, str]  # a package, and one of its extras or ""


@dataclass(frozen=True)
class Need:
    key: Key
    versions: SpecifierSet
    needed_by: tuple[str, ...]


@dataclass(frozen=True)
class Release:
    key: Key
    version: str
    needed_by: tuple[str, ...] = field(compare=False)


def _needs(texts: Sequence[str], extra: str, needed_by: tuple[str, ...]) -> Iterator[Need]:
    for text in texts:
        refusal = PackageError(
            f"{describe((*needed_by, repr(text)))} is not a package's name.",
            "Write a name such as networkx or networkx>=3.4, with no URL, path or option.",
        )
        try:
            wanted = Requirement(text)
        except InvalidRequirement:
            raise refusal from None
        if not wanted.marker or wanted.marker.evaluate({**MARKERS, "extra": extra}):
            if wanted.url:
                raise refusal
            for part in ("", *sorted(wanted.extras)):
                key = (canonicalize_name(wanted.name), canonicalize_name(part))
                yield Need(key, wanted.specifier, needed_by)


class _Provider(AbstractProvider[Need, Release, Key]):
    def __init__(self, lock: Lock, entry: str, cache: Path) -> None:
        self._pins, self._cache = lock.get(entry, {}), cache
        self._hashes = {
            (name, pin.version): pin.sha256
            for pins in (*lock.values(), self._pins)
            for name, pin in pins.items()
        }
        self._listed: dict[str, list[str]] = {}
        self._wheels: dict[tuple[str, str], Wheel] = {}

    def identify(self, requirement_or_candidate: Need | Release) -> Key:
        return requirement_or_candidate.key

    def get_preference(self, identifier: Key, *_: object, **__: object) -> Key:
        return identifier

    def is_satisfied_by(self, requirement: Need, candidate: Release) -> bool:
        return requirement.versions.contains(candidate.version, prereleases=True)

    def find_matches(
        self,
        identifier: Key,
        requirements: Mapping[Key, Iterator[Need]],
        incompatibilities: Mapping[Key, Iterator[Release]],
    ) -> Callable[[], Iterator[Release]]:
        needs, rejected = list(requirements[identifier]), set(incompatibilities[identifier])
        versions = SpecifierSet(",".join(str(need.versions) for need in needs))
        needed_by = needs[0].needed_by

        def releases() -> Iterator[Release]:
            for version in self._versions(identifier[0], versions, needed_by):
                if (release := Release(identifier, version, needed_by)) not in rejected:
                    yield release

        return releases

    def get_dependencies(self, candidate: Release) -> list[Need]:
        name, extra = candidate.key
        metadata = self.wheel(candidate).metadata
        chain = (*candidate.needed_by, f"{name} {candidate.version}")
        try:
            pythons = SpecifierSet(metadata.get("requires_python", ""))
        except InvalidSpecifier:
            pythons = SpecifierSet()  # as pip does
        if not pythons.contains(VERSION, prereleases=True):
            return [Need((PYTHON, ""), pythons, chain)]
        needs = list(_needs(metadata.get("requires_dist", []), extra, chain))
        if extra:
            needs.append(Need((name, ""), SpecifierSet(f"=={candidate.version}"), chain))
        return needs

    def wheel(self, release: Release) -> Wheel:
        name, version = found = release.key[0], release.version
        if found not in self._wheels:
            if len(self._wheels) == MAX_WHEELS:
                message = f"These packages were not settled after looking at {MAX_WHEELS} wheels."
                raise PackageError(message, "Name fewer packages, or give their versions.")
            wheel = fetch_wheel(name, version, self._hashes.get(found), self._cache)
            chain = (*release.needed_by, f"{name} {version}")
            if not wheel and found in self._hashes:
                message = f"The package index no longer has {describe(chain)}."
                raise PackageError(message, f"Delete its entries from {LOCK_NAME}.")
            # No falling back on older releases: the last pure one may be ancient, or empty.
            if not wheel or wheel.is_compiled():
                raise not_pure(chain)
            self._wheels[found] = wheel
        return self._wheels[found]

    def _versions(self, name: str, allowed: SpecifierSet, by: tuple[str, ...]) -> Iterator[str]:
        """The locked version alone; else those that other lists use, then the newest."""
        if name in self._pins:
            yield from allowed.filter([self._pins[name].version], prereleases=True)
        elif name != PYTHON:
            used = [version for other, version in self._hashes if other == name]
            yield from allowed.filter(used, prereleases=False)
            if name not in self._listed:
                self._listed[name] = list_versions((*by, name))
            yield from allowed.filter(self._listed[name])

    def explain(self, needs: list[Need]) -> PackageError:
        demands = dict.fromkeys(
            f"{' -> '.join(need.needed_by) or 'the article'} needs {need.key[0]}{need.versions}"
            for need in needs
        )
        names = {need.key[0] for need in needs}
        hint = "Change or remove the versions that the article asks for."
        if PYTHON in names:
            hint = f"A package must run on Python {VERSION}, which is the browser's."
        if self._pins:
            hint += f" To choose versions afresh, delete this list's entry from {LOCK_NAME}."
        return PackageError(f"No versions fit: {'; '.join(list(demands)[:6])}.", hint)


def solve(requirements: Sequence[str], lock: Lock, entry: str, cache: Path) -> list[Wheel]:
    """The wheels that `requirements` need, by name."""
    provider = _Provider(lock, entry, cache)
    roots = list(_needs(requirements, "", ()))
    try:
        # The limit on wheels ends a hopeless search long before the limit on rounds.
        chosen = Resolver(provider, BaseReporter()).resolve(roots, max_rounds=10**5).mapping
    except ResolutionImpossible as error:
        raise provider.explain([cause.requirement for cause in error.causes]) from None
    return [provider.wheel(chosen[name, extra]) for name, extra in sorted(chosen) if not extra]
