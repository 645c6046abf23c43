import marshal
import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

import pytest

from site_builder import precompile
from site_builder.precompile import pack

ON_314 = sys.version_info[:2] == (3, 14)
needs_314 = pytest.mark.skipif(not ON_314, reason="only Python 3.14 writes Pyodide's bytecode")

FILES = {
    "shapes/__init__.py": b"from .area import square\n",
    "shapes/area.py": b"def square(x):\n    assert x not in {'a', 'b', 'c'}\n    return x * x\n",
    "shapes/é.txt": b"\x00data",
}


def unpack(data):
    with ZipFile(BytesIO(data)) as archive:
        assert {entry.compress_type for entry in archive.infolist()} == {ZIP_STORED}
        return {name: archive.read(name) for name in archive.namelist()}


def python(code, *arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", code, *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
    )


@pytest.mark.skipif(ON_314, reason="Python 3.14 compiles")
def test_other_pythons_ship_source(tmp_path):
    assert unpack(pack(FILES, tmp_path)) == FILES


def test_python_imports_from_the_zip(tmp_path):
    (tmp_path / "code.zip").write_bytes(pack(FILES, tmp_path))
    code = "import sys; sys.path[0] = sys.argv[1]; import shapes; print(shapes.square(7))"
    assert python(code, tmp_path / "code.zip").communicate()[0].strip() == b"49"


def test_same_bytes_from_any_process_order_or_cache(tmp_path):
    code = (
        "import sys, pathlib; from site_builder.precompile import pack;"
        f"files = {dict(reversed(FILES.items()))!a};"
        "sys.stdout.buffer.write(pack(files, pathlib.Path(sys.argv[1])))"
    )
    workers = [
        python(code, tmp_path / "shared", PYTHONHASHSEED=seed, TZ=zone, SOURCE_DATE_EPOCH=epoch)
        for seed, zone, epoch in [("1", "UTC", ""), ("2", "Asia/Tokyo", "1700000000")]
    ]
    results = {worker.communicate()[0] for worker in workers}
    assert results == {pack(FILES, tmp_path / "cold")} == {pack(FILES, tmp_path / "shared")}


@needs_314
def test_bytecode_replaces_source_and_names_no_folder(tmp_path):
    files = unpack(pack(FILES | {"copy.py": FILES["shapes/area.py"]}, tmp_path))
    assert set(files) == {"copy.pyc", "shapes/__init__.pyc", "shapes/area.pyc", "shapes/é.txt"}
    assert marshal.loads(files["shapes/area.pyc"][16:]).co_filename == "shapes/area.py"
    assert marshal.loads(files["copy.pyc"][16:]).co_filename == "copy.py"


@needs_314
def test_only_changed_files_are_compiled_again(tmp_path, monkeypatch):
    pack(FILES, tmp_path)
    monkeypatch.setattr(precompile, "_py_compile", lambda name, source: b"again")
    files = unpack(pack(FILES | {"shapes/area.py": b"x = 1"}, tmp_path))
    assert [name for name, data in files.items() if data == b"again"] == ["shapes/area.pyc"]


@needs_314
def test_what_does_not_compile_ships_as_source_and_quietly(tmp_path, recwarn):
    files = unpack(pack({"old.py": b"print 1", "warns.py": b"x = '\\d'"}, tmp_path))
    assert set(files) == {"old.py", "warns.pyc"}
    assert not recwarn
