"""Chooses one version of each package that suits the browser's Python."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from resolvelib import AbstractProvider, BaseReporter, ResolutionImpossible, Resolver

from site_builder.python.packages.distribution import distribution
from site_builder.python.packages.errors import PackageError, describe, no_wheel
from site_builder.python.packages.index import list_versions
from site_builder.python.packages.lockfile import LOCK_NAME, Lock
from site_builder.python.packages.sources import fetch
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


def _modern(text: str) -> str:
    """`>=1.*` was once allowed, and meant `>=1`."""
    return re.sub(r"([<>]=?\s*[0-9.]+)\.\*", r"\1", text)


def _needs(texts: Sequence[str], extra: str, needed_by: tuple[str, ...]) -> Iterator[Need]:
    for text in texts:
        refusal = PackageError(
            f"{describe((*needed_by, repr(text)))} is not a package's name.",
            "Write a name such as networkx or networkx>=3.4, with no URL, path or option.",
        )
        # The condition comes first: what is meant for another system need not even parse.
        requirement, _, condition = text.partition(";")
        try:
            if condition.strip() and not Marker(condition).evaluate({**MARKERS, "extra": extra}):
                continue
            wanted = Requirement(_modern(requirement))
        except ValueError:
            raise refusal from None
        if wanted.url:
            raise refusal
        for part in ("", *sorted(wanted.extras)):
            key = (canonicalize_name(wanted.name), canonicalize_name(part))
            yield Need(key, wanted.specifier, needed_by)


class _Provider(AbstractProvider[Need, Release, Key]):
    def __init__(self, lock: Lock, entry: str, cache: Path, mirror: str) -> None:
        self._pins, self._cache, self._mirror = lock.get(entry, {}), cache, mirror
        self._hashes = {
            (name, pin.version): pin.sha256
            for pins in (*lock.values(), self._pins)
            for name, pin in pins.items()
        }
        self._listed: dict[str, list[str]] = {}
        self._wheels: dict[tuple[str, str], Wheel | None] = {}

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
        wheel = self.wheel(candidate)
        metadata = wheel.metadata
        chain = (*candidate.needed_by, f"{name} {candidate.version}")
        try:
            pythons = SpecifierSet(_modern(metadata.get("requires_python", "")))
        except InvalidSpecifier:
            pythons = SpecifierSet()  # as pip does
        if not pythons.contains(VERSION, prereleases=True):
            return [Need((PYTHON, ""), pythons, chain)]
        needs = list(_needs(metadata.get("requires_dist", []), extra, chain))
        if wheel.depends is not None and not extra:
            # Pyodide's lock file says what its builds need, shared libraries included.
            depends = list(_needs(wheel.depends, "", chain))
            names = {need.key[0] for need in depends}
            needs = depends + [need for need in needs if need.key[0] in names]
        if extra:
            needs.append(Need((name, ""), SpecifierSet(f"=={candidate.version}"), chain))
        return needs

    def wheel(self, release: Release) -> Wheel:
        wheel = self._fetch(release.key[0], release.version)
        assert wheel  # Only versions that have one are offered.
        return wheel

    def _fetch(self, name: str, version: str) -> Wheel | None:
        if (name, version) not in self._wheels:
            if len(self._wheels) == MAX_WHEELS:
                message = f"These packages were not settled after looking at {MAX_WHEELS} wheels."
                raise PackageError(message, "Name fewer packages, or give their versions.")
            locked = self._hashes.get((name, version))
            wheel = fetch(name, version, locked, self._cache, self._mirror)
            if locked and not wheel:
                message = f"The package index no longer has {name} {version}."
                raise PackageError(message, f"Delete its entries from {LOCK_NAME}.")
            self._wheels[name, version] = None if wheel and wheel.is_native() else wheel
        return self._wheels[name, version]

    def _versions(self, name: str, allowed: SpecifierSet, by: tuple[str, ...]) -> Iterator[str]:
        """Those that have a wheel, best first."""
        build = distribution().builds.get(name)
        for version in self._listed_versions(name, allowed, by):
            if self._fetch(name, version):
                yield version
                continue
            # No falling back on older releases: the last pure one may be ancient, or empty.
            if not (build and allowed.contains(build.version, prereleases=True)):
                raise no_wheel((*by, f"{name} {version}"), build.version if build else "")
            if self._fetch(name, build.version):
                yield build.version
            return

    def _listed_versions(
        self, name: str, allowed: SpecifierSet, by: tuple[str, ...]
    ) -> Iterator[str]:
        """The locked version alone; else those that other lists use, then the newest."""
        if name in self._pins:
            yield from allowed.filter([self._pins[name].version], prereleases=True)
        elif name != PYTHON:
            used = [version for other, version in self._hashes if other == name]
            yield from allowed.filter(used, prereleases=False)
            if name not in self._listed:
                build = distribution().builds.get(name)
                self._listed[name] = list_versions(name) + ([build.version] if build else [])
            listed = list(allowed.filter(self._listed[name]))
            # A yanked release is not listed, and only an exact pin can have it.
            exact = [
                each.version
                for each in allowed
                if each.operator == "==" and "*" not in each.version
            ]
            yanked = [v for v in exact if not listed and v in allowed and self._fetch(name, v)]
            if not (self._listed[name] or yanked):
                message = f"The package index has no {describe((*by, name))} for this Python."
                raise PackageError(
                    message, "Check the spelling: use the name that `pip install` takes."
                )
            yield from listed or yanked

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


def solve(
    requirements: Sequence[str], lock: Lock, entry: str, cache: Path, mirror: str
) -> list[Wheel]:
    """The wheels that `requirements` need, by name."""
    provider = _Provider(lock, entry, cache, mirror)
    roots = list(_needs(requirements, "", ()))
    try:
        # The limit on wheels ends a hopeless search long before the limit on rounds.
        chosen = Resolver(provider, BaseReporter()).resolve(roots, max_rounds=10**5).mapping
    except ResolutionImpossible as error:
        raise provider.explain([cause.requirement for cause in error.causes]) from None
    return [provider.wheel(chosen[name, extra]) for name, extra in sorted(chosen) if not extra]
