"""Other features enter results through `results`, in terms of these types."""

from bot.features.rankings.store.results import Billing, Finisher, GameResult, Parts, StoredWindow

__all__ = ["Billing", "Finisher", "GameResult", "Parts", "StoredWindow"]
