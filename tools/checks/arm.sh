#!/usr/bin/env bash
# Cross-compile the extension for aarch64, and compare its bits under qemu with this machine's.
source "$(dirname "$0")/common.sh"
prefix=$WORK/arm-python
packages=$prefix/lib/python3.13/site-packages
qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu)

if [ ! -d "$packages/numpy" ]; then
  micromamba create -q -y -p "$prefix" -c conda-forge --platform linux-aarch64 python=3.13
  "$BIN/pip" install -q --target "$packages" --only-binary=:all: \
    --python-version 3.13 --platform manylinux_2_28_aarch64 --no-compile \
    numpy array-api-compat threadpoolctl
fi
build_extension arm -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_POLICY_DEFAULT_CMP0190=NEW \
  -DCMAKE_CROSSCOMPILING_EMULATOR="$(IFS=';' && echo "${qemu[*]}")" \
  -DPython_EXECUTABLE="$prefix/bin/python" -DPython_NumPy_INCLUDE_DIR="$packages/numpy/_core/include"
PYTHONPATH=$WORK/arm "${qemu[@]}" "$prefix/bin/python" -m tools.checks.compare "$REFERENCE" \
  --isas baseline neon
