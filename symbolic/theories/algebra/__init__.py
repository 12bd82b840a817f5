"""Numbers, arithmetic, powers and roots."""
