"""Gathers a build's files aside, then moves them in so that the site works at every moment."""

import os
import shutil
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from typing import Self

from site_builder.atomic import replace
from site_builder.output.disk import Disk, Stamp, digest_of, locked
from site_builder.output.names import RECORD, STAGING, Names, folders, is_allowed
from site_builder.output.places import check_folder, refusal, reporting
from site_builder.output.record import Entries, format_record, read_record
from site_builder.problems import BuildError, Problem

# For each output folder, the digest and stamp of every file in this process's last commit.
_committed: defaultdict[Path, dict[str, tuple[str, Stamp | None]]] = defaultdict(dict)


class Output:
    """One build's hold on the output folder. Nothing changes there until `commit`."""

    def __init__(self, out: Path, project: Path) -> None:
        self._out, self._project = out.absolute(), project.absolute()
        self._disk = Disk(Path(os.path.realpath(out)))
        self._staging = self._disk.root / STAGING
        self._committed = _committed[self._disk.root]
        self._names = Names()
        self._wanted: dict[str, str] = {}  # uri -> digest
        self._staged: dict[str, str] = {}  # uri -> path in the staging folder
        self._recorded: Entries = set()

    def __enter__(self) -> Self:
        with reporting(self._out, self._project), ExitStack() as stack:
            check_folder(self._out, self._project)
            stack.enter_context(locked(self._disk.root))
            shutil.rmtree(self._staging, ignore_errors=True)  # left by a killed build
            self._staging.mkdir()
            stack.callback(shutil.rmtree, self._staging, ignore_errors=True)
            self._recorded = read_record(self._disk.root) or set()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def add(self, uri: str, data: bytes) -> None:
        """Publish `data` as `uri`."""

        def write(path: str) -> None:
            with open(path, "wb") as stream:
                stream.write(data)

        self._stage(uri, sha256(data).hexdigest(), write)

    def copy(self, uri: str, source: Path) -> None:
        """Publish the file `source` as `uri`, without holding it in memory."""
        try:
            digest = digest_of(source)
        except OSError as error:
            message = f"Could not read this file: {error.strerror}."
            raise refusal(source, self._project, message, "") from error
        self._stage(uri, digest, lambda path: shutil.copyfile(source, path))

    def keep(self, uri: str) -> bool:
        """Publish `uri` as this process last gave it. False if that is not what is on disk."""
        digest, stamp = self._committed.get(uri, ("", None))
        if stamp is None or self._disk.stamp(uri) != stamp:
            return False
        self._want(uri, digest)
        return True

    def commit(self) -> int:
        """Make the folder match this build. Returns how many files were written or removed."""
        disk = self._disk
        with reporting(self._out, self._project):
            recorded = {uri for uri, _ in self._recorded}
            unwanted = {uri for uri in recorded - self._wanted.keys() if is_allowed(uri)}
            # A file that someone has changed since is theirs now.
            stale = {uri for uri in unwanted if (uri, disk.digest(uri)) in self._recorded}
            in_the_way = {uri for uri in unwanted if self._names.clash(uri)}
            theirs = self._check_room(recorded, in_the_way, stale)
            entries = {entry for entry in self._wanted.items() if entry[0] not in theirs}
            # Assets, then new pages, then pages that may link to either.
            arriving = sorted(
                self._staged.keys() - theirs,
                key=lambda uri: (uri.endswith(".html"), uri in recorded, uri),
            )

            # All that needs free space comes before the first file moves.
            final_record = self._stage_record("final", entries)
            if not entries <= self._recorded:
                replace(self._stage_record("both", entries | self._recorded), disk.path(RECORD))
            self._remove(in_the_way, stale)
            disk.make_folders(arriving)
            for uri in arriving:
                replace(self._staged[uri], disk.path(uri))
            self._remove(unwanted - in_the_way, stale)
            if entries != self._recorded:
                replace(final_record, disk.path(RECORD))

        known = self._committed.copy()
        self._committed.clear()
        for uri, digest in entries:
            self._committed[uri] = known.get(uri) or (digest, disk.stamp(uri))
        return len(arriving) + len(stale)

    def write_zip(self, file: Path) -> None:
        """After `commit`, write this build's files as an archive."""
        from site_builder.output.zipping import write_zip

        paths = {uri: self._disk.path(uri) for uri in self._wanted}
        write_zip(file.absolute(), paths, self._out, self._project)

    def _want(self, uri: str, digest: str) -> bool:
        """Note that the site holds `uri`. False if that was known."""
        if uri not in self._wanted:
            self._names.claim(uri)
            self._wanted[uri] = digest
            return True
        if self._wanted[uri] != digest:
            message = f"Two different files would both be published as {uri}."
            raise BuildError(Problem(uri, 0, message, "Rename or remove one of them."))
        return False

    def _stage(self, uri: str, digest: str, write: Callable[[str], object]) -> None:
        if not self._want(uri, digest):
            return
        # Should this build fail, what is on disk is older than what the caller last gave.
        self._committed.pop(uri, None)
        with reporting(self._out, self._project):
            if (uri, digest) not in self._recorded or self._disk.digest(uri) != digest:
                self._staged[uri] = f"{self._staging}/{len(self._staged)}"
                write(self._staged[uri])

    def _stage_record(self, name: str, entries: Entries) -> Path:
        path = self._staging / name
        path.write_bytes(format_record(entries))
        return path

    def _check_room(self, recorded: set[str], in_the_way: set[str], stale: set[str]) -> set[str]:
        """Refuse to displace what is not ours. Returns others' files that are already right."""
        disk = self._disk
        # By stamp, since a file may answer to a name in another case.
        leaving_stamps = {disk.stamp(uri) for uri in in_the_way & stale}
        leaving_folders = {folder for uri in in_the_way for folder in folders(uri)}
        theirs: set[str] = set()
        problems: set[Problem] = set()
        for uri in self._staged:
            for obstacle in disk.obstacles(uri):
                stamp = disk.stamp(obstacle)
                if stamp and (stamp in leaving_stamps or (obstacle == uri and uri in recorded)):
                    continue
                if obstacle in leaving_folders and disk.is_folder(obstacle):
                    continue  # left empty by a killed build
                if obstacle == uri and disk.digest(uri) == self._wanted[uri]:
                    theirs.add(uri)
                    continue
                message = "Stepthrough did not write this, and the site needs its place."
                hint = "Move it out of the output folder."
                error = refusal(self._out / obstacle, self._project, message, hint)
                problems.update(error.problems)
        if problems:
            raise BuildError(*sorted(problems))
        return theirs

    def _remove(self, unwanted: set[str], stale: set[str]) -> None:
        # Pages go before the assets that they use.
        for uri in sorted(unwanted & stale, key=lambda uri: not uri.endswith(".html")):
            os.unlink(self._disk.path(uri))
        self._disk.prune(unwanted)
