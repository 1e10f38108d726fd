"""Types and algorithms that every layer shares. Nothing in this package performs I/O."""
