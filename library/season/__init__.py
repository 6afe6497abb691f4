"""Many games together: who is who, when they played, and how they stand."""

from tallyhand.library.season.totals import PreferenceTotals

__all__ = ["PreferenceTotals"]
