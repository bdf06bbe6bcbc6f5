"""Self-play training of the value nets."""
