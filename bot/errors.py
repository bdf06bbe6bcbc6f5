"""The error that is meant to be read."""


class Refusal(Exception):
    """Says what happened and what to do next. It is shown as it is, to a player or to the host."""
