"""Appendices A–C of Zhang, Zhou, Li, Wang and Chen, "Bias-Tolerant Fair Classification" (ACML 2021)."""

from __future__ import annotations

from ...symbolic.model.derivation import Derivation, Role


def derivation() -> Derivation:
    """Every printed line, mistakes included; then the results, other readings, corrections and asides."""
    from . import appendix_a, appendix_b, appendix_c, commentary, corrections, readings

    loss = appendix_a.worksheet()
    rates, rate_premises = appendix_b.worksheet()
    readings.add_to(loss, rates)
    corrections.add_to_loss(loss)
    corrections.add_to_rates(rates, rate_premises)
    sheets = (loss, rates, corrections.conversion_worksheet(), appendix_c.worksheet())
    steps = [appendix_a.with_eq_14_as_printed(step) for sheet in sheets for step in sheet.derivation().steps]
    return Derivation(
        commentary.TITLE,
        tuple(sorted(steps, key=lambda step: list(Role).index(step.role))),
        introduction=commentary.INTRODUCTION,
        sections=(commentary.SLIPS_IN_THE_PROSE,),
        commentary=commentary.BY_STEP,
    )
