"""Computer players: a seat's view in, a choice out."""
