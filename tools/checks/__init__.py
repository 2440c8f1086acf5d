"""Checks that are too slow for CI. docs/development.md describes them."""
