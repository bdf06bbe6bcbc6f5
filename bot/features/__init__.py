"""One package a feature. Imports run down: cog, handlers, screens, service, store."""
