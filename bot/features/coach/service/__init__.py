"""Asking the coach, and keeping what it finds."""
