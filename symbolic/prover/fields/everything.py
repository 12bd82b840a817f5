"""The fields in use. Their tactics and closed forms are tried in this order."""

from importlib import import_module

FIELDS = (
    *("algebra", "powers", "exponents", "piecewise", "trigonometry", "special", "matrices", "entries"),
    *("sums", "series", "derivatives", "limits", "integrals", "densities", "expectation", "laws"),
    *("termwise", "convexity", "monotonicity", "growth"),
)


def register_fields() -> None:
    """Importing a field registers its rules."""
    for name in FIELDS:
        import_module(f"{__package__}.{name}")
