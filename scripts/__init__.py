"""The launcher, training, benchmarks and soak tests. Run them from the repository's root."""
