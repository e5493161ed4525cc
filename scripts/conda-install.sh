#!/bin/sh
# Installs packages from conda-forge into a new prefix.
# usage: conda-install.sh PREFIX PACKAGE...
set -eu
prefix=$1
shift

installer=$(command -v micromamba || command -v mamba || command -v conda) || {
  echo "nodus: install micromamba (or mamba or conda); the build fetches V8 with it" >&2
  exit 1
}

echo "Fetching $* into $prefix" >&2
rm -rf "$prefix"
"$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
