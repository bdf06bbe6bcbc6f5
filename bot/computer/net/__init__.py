"""The value net: what it is told of a position, its shape and its weights."""
