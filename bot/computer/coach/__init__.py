"""Hints and reviews. `analysis` runs in the worker and returns `advice`, which `words` puts into words.

`advice`, `rehearsal` and `words` are for the bot's own process, so they import no numpy.
"""
