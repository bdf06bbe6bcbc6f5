"""The load benchmark: what the real process costs, and how it answers, from one game to Discord's limit."""
