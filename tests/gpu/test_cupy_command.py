"""`python -m xspecial`, where there is a GPU."""

import importlib

import pytest

from xspecial.__main__ import SAMPLES, main
from xspecial._core import hooks
from xspecial._kernels import KERNELS


@pytest.fixture
def edit_source(forget_kernels, monkeypatch):
    """Return a function that makes a replacement in the source of the kernels compiled next."""
    gpu = importlib.import_module("xspecial._gpu.launches")
    assemble = gpu.assemble
    forget_kernels()

    def edit(old, new):
        monkeypatch.setattr(gpu, "assemble", lambda *args: assemble(*args).replace(old, new))

    return edit


def test_equal_bits_pass(cupy, capsys):
    assert main(["logit", "entr_partial"]) == 0
    output = capsys.readouterr().out
    assert "GPUs:            0: sm_" in output
    assert "logit: same bits\nentr_partial: same bits\n4 of 4 loops" in output


def test_a_card_that_flushes_subnormals_is_reported(edit_source, capsys):
    flush = "[](auto v) { return select(v > 0 && v < 0x1p-126f, v - v, v); }"
    edit_source("logit_kernel::call(convert_each<f32>(x0)", f"logit_kernel::call({flush}(x0)")
    assert main(["logit"]) == 1
    *_, fault, summary = capsys.readouterr().out.splitlines()
    assert fault.startswith("logit(float32): ")
    assert f" of {SAMPLES} differ; (" in fault
    assert " gives -inf, not -" in fault
    assert summary == "1 of 2 loops have the CPU's bits."


def test_a_loop_that_does_not_compile_is_reported(edit_source, capsys):
    edit_source("logit_kernel::call(", "missing(")
    assert main(["logit"]) == 1
    assert "logit(float64): RuntimeError: NVRTC could not compile" in capsys.readouterr().out


@pytest.mark.parametrize("derivatives", [False, True])
def test_every_loop_is_tried(derivatives, cupy, monkeypatch, capsys):
    tried, gpu = [], importlib.import_module("xspecial._gpu.elementwise")
    monkeypatch.setattr("xspecial.__main__.SAMPLES", 9)  # only the launches matter here
    monkeypatch.delitem(hooks.SHORTCUTS, cupy.ndarray)
    monkeypatch.setattr(gpu, "launch", lambda kernel, loop, *_: tried.append((kernel.name, loop)))
    assert main(["--derivatives"] if derivatives else []) == 1
    kernels = [k for k in KERNELS.values() if k.public or (derivatives and k.family != "probes")]
    assert sorted(tried) == sorted((k.name, n) for k in kernels for n in range(len(k.loops)))
    assert f" of {len(tried)} loops" in capsys.readouterr().out
