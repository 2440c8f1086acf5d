"""One spec per function. They drive the accuracy and backend tests, the benchmark and the docs."""

import importlib
import pkgutil

SPECS = [
    spec
    for module in pkgutil.iter_modules(__path__)
    for spec in getattr(importlib.import_module(f".{module.name}", __name__), "SPECS", [])
]
BY_KERNEL = {spec.kernel: spec for spec in SPECS}
