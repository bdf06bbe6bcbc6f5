"""Keeps the messages in Discord a picture of the database."""
