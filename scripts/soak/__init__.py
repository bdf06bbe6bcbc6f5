"""The soak: many games through kills and faults, then an audit of what players were told."""
