#!/bin/sh
# Two tests want a second Python and actionlint. Without micromamba, they are skipped.
set -eu

if [ ! -x .venv-extras/bin/actionlint ] && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$PWD/.venv-extras" --channel conda-forge \
        python=3.14 actionlint
fi
