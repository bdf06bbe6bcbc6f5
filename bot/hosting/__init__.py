"""The bot as a process: starting and stopping it, its log, and checking its token."""
