"""Score, check and compare records of Scopone and Preference."""

__version__ = "1.0.0"
