"""The game of Sagrada as immutable values and pure functions."""
