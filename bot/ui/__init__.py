"""Messages and buttons, built from views."""
