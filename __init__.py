"""derivlint checks the mathematics in papers."""

__version__ = "0.1.0"
