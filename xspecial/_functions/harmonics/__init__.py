"""Legendre functions and spherical harmonics."""
