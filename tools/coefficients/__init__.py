"""Generators of every constant in the kernels. Run `make tables`."""
