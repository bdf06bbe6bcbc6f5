"""The errors that the rules raise on purpose. Either message can be shown to a player."""


class Malformed(ValueError):
    """Text that is not the notation it should be."""


class Illegal(ValueError):
    """A choice that the game does not offer."""
