from site_builder.python.compiler import compile_sources

FILES = {
    "shapes/__init__.py": b"from .area import square\n",
    "shapes/area.py": b"def square(x):\n    assert x not in {'a', 'b'}, 'kept'\n    return x * x\n",
    "shapes/é.txt": b"\x00data",
    "old.py": b"print 1",
    "warns.py": b"x = '\\d'",
}
PYTHON_3_14 = (3627).to_bytes(2, "little") + b"\r\n"


def test_bytecode_replaces_what_compiles_and_is_the_same_each_time():
    compiled = compile_sources(FILES)
    kept = {name: FILES[name] for name in ("shapes/é.txt", "old.py")}
    assert compiled.keys() == {"shapes/__init__.pyc", "shapes/area.pyc", "warns.pyc", *kept}
    assert kept.items() <= compiled.items()
    assert compiled["shapes/area.pyc"].startswith(PYTHON_3_14)
    assert b"kept" in compiled["shapes/area.pyc"] and b"/tmp" not in compiled["shapes/area.pyc"]
    assert compile_sources(dict(reversed(FILES.items()))) == compiled
