"""The public functions, in a module per family."""
