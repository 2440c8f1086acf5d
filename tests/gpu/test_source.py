"""The CUDA source without a driver: its PTX is audited, and it runs on the host."""

import ctypes
import mmap
import re
from typing import NamedTuple

import numpy as np
import pytest

import xspecial
from xspecial._core.arrays import as_tuple
from xspecial._kernels import Kernel

from ..specs import BY_KERNEL, SPECS
from ..specs.spec import whole
from ..support import LOOPS, assert_same_bits
from . import host

# Correctly rounded arithmetic, and operations that do not round.
EXACT = re.compile(
    r"(add|sub|mul|div|sqrt|fma|rcp)\.rn\.f(32|64)"
    r"|(neg|abs|min|max|copysign|mov|selp|setp\.\w+|(ld|st)(\.[\w.]+)?|cvt(\.r\w+)?\.\w+)\.f(32|64)"
)


def inexact_instructions(ptx):
    found = re.findall(r"^\s*(?:@!?%\w+\s+)?([a-z][\w.]*\.f(?:32|64))\s", ptx.decode(), re.M)
    assert b".entry" in ptx
    return {op for op in found if "ftz" in op or "approx" in op or not EXACT.fullmatch(op)}


def reached_without_an_arena(ptx):
    """Return the functions that an entry point calls, except by way of with_big_jets()."""
    definition = r"\.(?:entry|func)\s+(?:\([^)]*\)\s*)?(\w+)\([^;{]*^{(.*?)^}$"
    bodies = dict(re.findall(definition, ptx, re.S | re.M))
    reached = [*re.findall(r"\.entry (\w+)", ptx)]
    for name in reached:
        if not re.search(r"atom[\w.]*\.cas", bodies[name]):
            called = re.findall(r"\bcall(?:\.uni)? +(?:\(\w+\), )?\s*(\w+)", bodies[name])
            reached += {*called} - {*reached}
    return reached


def sharing(text):
    """Keep XS_SHARED functions out of line as a CPU does, so that each is optimised only once.

    The quick pass's copy of the headers comes second, and still inlines them.
    """
    inlined = "#define XS_SHARED __forceinline__"
    before, between, after = text.split(inlined)
    return f"{before}#define XS_SHARED XS_OUTLINE{between}#undef XS_SHARED\n{inlined}{after}"


class Planned(NamedTuple):
    kernel: Kernel
    loop: int
    variant: tuple
    blocks: int
    argument: bytes

    def source(self):
        from xspecial._gpu.source import assemble

        return assemble(self.kernel, self.loop, self.variant)

    def run_on_host(self, source, last_blocks=None, entry="xspecial_entry"):
        from xspecial._gpu.tiling import BLOCK

        first = self.blocks - (last_blocks or self.blocks)
        host.build(source, entry)(self.blocks, BLOCK, (ctypes.c_char_p * 1)(self.argument), first)


def plan(spec, dtype, operands, outs):
    """Return the launch that the backend would make for these host arrays."""
    from xspecial._gpu import layout, tiling

    views = [layout.View(x.ctypes.data, x.shape, x.strides, x.dtype) for x in (*operands, *outs)]
    kernel, loop = spec.compiled, spec.compiled.loops.index(spec.loop(dtype))
    variant, blocks, rest = tiling.plan_tiling(
        kernel, loop, views[: len(operands)], views[len(operands) :]
    )
    return Planned(
        kernel, loop, variant, blocks, b"".join([*map(layout.operand_word, views), rest])
    )


@pytest.mark.parametrize("family", sorted({spec.compiled.family for spec in SPECS}))
def test_every_loop_has_only_ieee_arithmetic_and_the_bits_of_the_cpu_path(family, compiler):
    """A family's entry points are compiled together, which is several times quicker."""
    from xspecial._gpu import headers, source

    text, runs = headers.headers_of((family,), quick=True), {}
    for spec, dtype in LOOPS:
        kernel, entry = spec.compiled, f"xspecial_{spec.compiled.name}_{dtype}"
        if kernel.family == family and entry not in runs:
            operands = spec.sample_everywhere(dtype, 600)
            expected = as_tuple(whole(spec.function)(*operands))
            launch = plan(spec, dtype, operands, outs := [*map(np.zeros_like, expected)])
            text += source.entry_point(kernel, launch.loop, launch.variant, entry)
            runs[entry] = launch, operands, outs, expected
    assert "#include" not in text
    ptx = compiler.compile_source(sharing(text) + "void give_up() { XS_END_THREAD; }", "compute_90")
    assert not inexact_instructions(ptx)
    assert not [name for name in reached_without_an_arena(ptx.decode()) if "take_cells" in name]
    # A quick pass that always gives up has no store left. Its kernel should be marked XS_LONG.
    bodies = re.findall(r"\.entry (\w+)\((.*?)^}", ptx.decode(), re.S | re.M)
    assert len(bodies) == len(runs)
    assert not [
        name for name, body in bodies if runs[name][0].variant.packs and "st.global" not in body
    ]
    text += "void give_up() { shim_in_full(true), __builtin_unreachable(); }"
    for entry, (launch, _, outs, expected) in runs.items():
        launch.run_on_host(text, entry=entry)
        assert_same_bits(outs, expected, entry)


def test_the_audit_sees_contraction_and_flushing(compiler, monkeypatch):
    canary = 'extern "C" __global__ void k(float* x) { x[0] = x[1] * x[2] + x[3]; x[4] /= x[5]; }'
    assert b"fma." not in compiler.compile_source(canary, "compute_90")
    monkeypatch.setattr(compiler, "OPTIONS", ())
    assert b"fma." in compiler.compile_source(canary, "compute_90")
    monkeypatch.setattr(compiler, "OPTIONS", ("--use_fast_math",))
    assert inexact_instructions(compiler.compile_source(canary, "compute_90"))


def test_it_compiles_for_the_oldest_and_newest_gpus(cupy, compiler):
    x = np.ones((3, 4), np.float32)
    source = plan(BY_KERNEL["digamma"], "float32", [x.T], [np.empty((4, 3), np.float32)]).source()
    known = cupy.cuda.nvrtc.getSupportedArchs()
    for capability in (min(known), max(known)):
        image = compiler.compile_source(source, compiler.architecture_for(capability))
        assert image.startswith(b"\x7fELF")
    assert compiler.architecture_for(max(known) + 10) == f"compute_{max(known)}"
    with pytest.raises(ValueError, match=r"compute capability 2\.0"):
        compiler.architecture_for(20)


@pytest.mark.parametrize("step", [1, 2])
def test_indices_pass_32_bits(step, cupy):
    size, no_reserve = 2**32 + 777, 0x4000
    x, out = (
        np.frombuffer(mmap.mmap(-1, 4 * n, flags=mmap.MAP_PRIVATE | no_reserve), np.float32)
        for n in (step * size, size)
    )
    x = x[::step]
    x[-700:] = np.linspace(-9, 9, 700)
    launch = plan(BY_KERNEL["digamma"], "float32", [x], [out])
    launch.run_on_host(launch.source(), last_blocks=4)
    assert_same_bits(out[-700:], xspecial.digamma(x[-700:]))
