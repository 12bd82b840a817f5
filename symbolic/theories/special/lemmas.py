"""The error function keeps an order."""

from ...model.lemma import LEMMAS, increasing

LEMMAS.append(increasing("erf"))
