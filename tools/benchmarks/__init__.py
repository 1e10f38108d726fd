"""Whole-process benchmarks. docs/performance.md describes them."""
