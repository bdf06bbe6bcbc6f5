"""The two ways in which the rules say no. Either message can be shown to a player."""


class Malformed(ValueError):
    """Text that is not the notation it should be."""


class Illegal(ValueError):
    """A choice that the game does not offer."""
