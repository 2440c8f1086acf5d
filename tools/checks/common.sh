# Shared by the scripts here, which the Makefile runs. docs/development.md describes them.
set -euo pipefail
cd "$(dirname "$0")/../.."
ROOT=$PWD
BIN=$(realpath "${BIN:-.venv/bin}")
WORK=$ROOT/build/checks
REFERENCE=$WORK/reference.npz
mkdir -p "$WORK"

# build_extension FOLDER CMAKE_OPTION...
build_extension() {
  PATH=$BIN:$PATH cmake -G Ninja -S . -B "$WORK/$1" --log-level=WARNING "${@:2}"
  PATH=$BIN:$PATH cmake --build "$WORK/$1"
}

fail() {
  echo "$1" >&2
  exit 1
}
