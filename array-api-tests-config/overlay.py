"""Put xspecial's functions in place of a namespace's own."""

from types import SimpleNamespace

import xspecial
import xspecial.linalg
import xspecial.ops

LINALG = {name: getattr(xspecial.linalg, name) for name in xspecial.linalg.__all__}
# The standard has matmul in both places.
MAIN = {name: getattr(xspecial, name) for name in [*xspecial.__all__, "round"]}
MAIN |= {"matmul": LINALG["matmul"]}
MAIN |= {name: getattr(xspecial.ops, name) for name in xspecial.ops.__all__}


def _replaced(namespace, ours):
    names = {name: getattr(namespace, name) for name in namespace.__all__}
    return names | {name: f for name, f in ours.items() if name in names}


def overlay(namespace):
    """Return the namespace's names, with ours wherever both have one."""
    linalg = SimpleNamespace(**_replaced(namespace.linalg, LINALG))
    return _replaced(namespace, MAIN) | {"linalg": linalg}
