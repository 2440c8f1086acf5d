#!/usr/bin/env bash
# Run the extension as it was built here on emulated older CPUs, and compare its bits.
source "$(dirname "$0")/common.sh"
unset OPENBLAS_CORETYPE # which would give NumPy instructions that the emulated CPU lacks

# on_cpu MODEL AN_INSTRUCTION_THAT_IT_LACKS COMPARE_OPTION...
on_cpu() {
  local qemu=(qemu-x86_64 -cpu "$1") status=0
  echo "int main() { asm(\"$2\"); }" | c++ -x c++ - -o "$WORK/instruction"
  (ulimit -c 0 && "${qemu[@]}" "$WORK/instruction" || exit) 2>/dev/null || status=$?
  [ "$(kill -l "$status")" = ILL ] || fail "$1 did not refuse $2"
  echo "== ${1%,*}, where $2 is an illegal instruction"
  "${qemu[@]}" "$BIN/python" -m tools.checks.compare "$REFERENCE" "${@:3}"
}

# Emulated, and with no fused multiply-add, every element would take too long.
on_cpu Nehalem vzeroupper --isas baseline --stride 100
on_cpu Haswell,check=off 'vpxord %zmm0, %zmm0, %zmm0' --isas baseline fma avx2 --stride 20
