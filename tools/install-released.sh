#!/bin/sh
# Version 0.1.0 is a peer in the benchmarks.
set -eu

if [ ! -x .venv-released/bin/stepthrough ]; then
    "$PYTHON" -m venv .venv-released
    .venv-released/bin/pip install --quiet "git+file://$PWD@b386eee"
fi
