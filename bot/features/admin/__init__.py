"""Moderators' commands: where and how tables are played, and a self-test."""

from bot.feature import Feature
from bot.features.admin.cog import AdminCog

ADMIN = Feature(admin_cogs=[AdminCog])
