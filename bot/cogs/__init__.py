"""The core's slash commands. A cog parses its options, and hands over to a handler."""
