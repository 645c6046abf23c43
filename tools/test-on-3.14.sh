#!/bin/sh
# On Pyodide's own version of Python, a site's code ships as bytecode. This tests that path.
set -eu

environment=.venv-3.14

if "$PYTHON" -c 'import sys; sys.exit(sys.version_info[:2] != (3, 14))'; then
    exit 0 # The main run has covered it.
fi
if ! command -v micromamba >/dev/null; then
    echo "Skipped the tests on Python 3.14: they need micromamba."
    exit 0
fi
if [ ! -x $environment/bin/python ]; then
    micromamba create --yes --quiet --prefix "$PWD/$environment" --channel conda-forge \
        python=3.14 pip actionlint
fi
if [ ! -f $environment/installed ] || [ pyproject.toml -nt $environment/installed ]; then
    $environment/bin/python -m pip install --quiet --root-user-action=ignore --editable ".[dev]"
    touch $environment/installed
fi
$environment/bin/python -m pytest -q -n auto --dist worksteal \
    tests/site_builder/test_precompile.py tests/site_builder/test_workflow.py \
    tests/browser/test_articles.py tests/browser/test_libraries.py
