"""The built site as one archive."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from site_builder.archive import zip_entry
from site_builder.atomic import replacing
from site_builder.output.names import suits_windows
from site_builder.output.places import SOURCES, is_inside, refusal, reporting
from site_builder.problems import BuildError, Problem

COMMENT = b"A site built by Stepthrough. Unpack it and open index.html."


def write_zip(file: Path, paths: Mapping[str, str], out: Path, project: Path) -> None:
    """Archive each path under its uri."""
    for folder in (out, *(project / name for name in SOURCES)):
        if is_inside(file, folder):
            message = f"The archive cannot be written inside {folder.name}/."
            raise refusal(file, project, message, "Give --zip a file somewhere else.")
    if unfit := [uri for uri in paths if not suits_windows(uri)]:
        message = "Windows cannot unpack a file with this name."
        hint = 'Rename its source. Avoid < > : " | ? *, and the names of devices, such as aux.'
        raise BuildError(*(Problem(uri, 0, message, hint) for uri in unfit))
    with reporting(file, project):
        if os.path.lexists(file) and not _is_ours(file):
            message = "This exists and is not an archive that Stepthrough wrote."
            raise refusal(file, project, message, "Give --zip another name.")
        with replacing(file) as stream, ZipFile(stream, "w") as archive:
            archive.comment = COMMENT
            for uri, path in sorted(paths.items()):
                entry = zip_entry(uri)
                entry.compress_type, entry.file_size = ZIP_DEFLATED, os.path.getsize(path)
                with open(path, "rb") as source, archive.open(entry, "w") as target:
                    shutil.copyfileobj(source, target)


def _is_ours(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    try:
        with ZipFile(file) as archive:
            return archive.comment == COMMENT
    except BadZipFile:
        return False
