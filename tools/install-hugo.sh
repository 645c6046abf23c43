#!/bin/sh
# Hugo is a peer in the benchmarks. Without it, its rows are left out.
set -eu

if ! command -v hugo >/dev/null && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$PWD/.venv-hugo" --channel conda-forge hugo
fi
