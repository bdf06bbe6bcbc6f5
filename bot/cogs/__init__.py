"""Slash commands: parse, call the service, reply."""
