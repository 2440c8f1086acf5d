"""Put xspecial's functions in place of a namespace's own."""

import xspecial


def overlay(namespace):
    """Return the namespace's names, with ours wherever both have one."""
    names = {name: getattr(namespace, name) for name in namespace.__all__}
    return names | {name: getattr(xspecial, name) for name in xspecial.__all__ if name in names}
