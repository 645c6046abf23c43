"""The Python that packages are chosen for: Pyodide's, whatever the build runs on."""

VERSION = "3.14.2"
PLATFORM = "pyemscripten_2026_0_wasm32"

MARKERS = {
    "implementation_name": "cpython",
    "implementation_version": VERSION,
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_release": "5.0.3",
    "platform_system": "Emscripten",
    "platform_version": "#1",
    "python_full_version": VERSION,
    "python_version": VERSION.rpartition(".")[0],
    "sys_platform": "emscripten",
}
