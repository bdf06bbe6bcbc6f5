"""The core's handlers for commands and taps. Each calls the service, then answers with a screen."""
