#!/usr/bin/env bash
# Build the extension with AddressSanitizer and UBSan, and run fuzz.py on it.
source "$(dirname "$0")/common.sh"
python=$WORK/sanitize-python/bin/python

"$BIN/python" -m venv "$WORK/sanitize-python"
"$python" -m pip install -q -r requirements/checks.txt
# Instrumented code takes twenty times as long to compile if it is inlined, so the attribute goes.
build_extension sanitize -DCMAKE_CXX_COMPILER=g++ -DPython_EXECUTABLE="$python" \
  -DCMAKE_CXX_FLAGS="-O1 -g1 -fno-inline -Dalways_inline= -D_GLIBCXX_ASSERTIONS \
    -fsanitize=address,undefined,float-cast-overflow"

# Python is not instrumented, and leaks by design. Its own allocator would hide small overruns.
sanitized() {
  LD_PRELOAD="$(g++ -print-file-name=libasan.so) $(g++ -print-file-name=libstdc++.so)" \
    ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 \
    PYTHONMALLOC=malloc PYTHONPATH=$WORK/sanitize "$python" "$@"
}

# Silence means something only if a view that overruns its array by one element is caught.
overrun='import numpy as np, xspecial; xspecial.exp(np.lib.stride_tricks.as_strided(np.ones(639), [640]))'
[[ $(sanitized -c "$overrun" 2>&1) = *"ERROR: AddressSanitizer"* ]] || fail "No sanitizer is running"
sanitized -m tools.checks.fuzz "$@"
