"""The Discord bot and the `sagrada` command."""
