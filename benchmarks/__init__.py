"""`python -m benchmarks`: the real actions on a real file. docs/performance.md has the figures."""
