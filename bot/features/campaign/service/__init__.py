"""The levels, their goals, and each player's way through them."""
