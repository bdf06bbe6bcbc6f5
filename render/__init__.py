"""Views in, pictures out: a module for each picture, painted with `brushes` and described with `words`."""
