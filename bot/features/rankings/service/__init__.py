"""Other features enter results through `results`, in terms of these types."""

from bot.features.rankings.store.results import Finisher, GameResult, Parts, StoredWindow

__all__ = ["Finisher", "GameResult", "Parts", "StoredWindow"]
