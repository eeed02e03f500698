"""Browsers, hosts and gestures, for the tests and the benchmarks."""
