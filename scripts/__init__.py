"""Training and benchmarks. Run them from the repository's root."""
