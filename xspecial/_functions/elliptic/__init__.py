"""Elliptic integrals, Jacobi's elliptic functions, and the arithmetic-geometric mean."""
