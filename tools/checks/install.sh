#!/usr/bin/env bash
# Install HEAD in three ways, each in a new environment outside the checkout, and use it there.
source "$(dirname "$0")/common.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone -q "$ROOT" source
tools=$WORK/install-tools/bin
# Within each unpacked source, so that ccache knows the three builds for one.
export SKBUILD_BUILD_DIR=build/dev

"$BIN/python" -m venv "$WORK/install-tools"
"$tools/pip" install -q build cibuildwheel twine
(cd source && "$tools/cibuildwheel" --platform linux --archs all --print-build-identifiers | xargs)
# This builds the sdist, and then the wheel from it.
"$tools/python" -m build -q --outdir dist source
"$tools/twine" check --strict dist/*
"$tools/python" source/tools/checks/contents.py source dist/*.tar.gz dist/*.whl

# install_and_use NAME REQUIREMENT
install_and_use() {
  echo "== $1"
  "$BIN/python" -m venv "$1"
  "$1/bin/pip" install -q "$2"
  # First with nothing but the declared dependencies.
  "$1/bin/python" -m xspecial
  "$1/bin/python" -m doctest source/README.md
  "$1/bin/pip" install -q -r source/requirements/demo.txt
  "$1/bin/python" source/examples/fit_distributions.py | grep -E 'Newton|mean radius|-50 to 0'
  "$1/bin/python" source/tools/checks/cuda_source.py "${@:3}"
}

install_and_use from-sdist "$(echo dist/*.tar.gz)"
install_and_use from-wheel "$(echo dist/*.whl)[cuda13]" --compile
install_and_use from-git "git+file://$ROOT"
