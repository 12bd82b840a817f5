"""Appendix A: how its lines follow one another, including the steps made in prose, and what it concludes."""

from __future__ import annotations

from dataclasses import replace

from sympy import Eq, evaluate

from ...symbolic.model.derivation import Step
from ...symbolic.worksheet import E, Printed, Worksheet
from . import eq15_to_19 as b
from . import eq20 as peer
from .notation import beta_ell_A, ell_B, setting

with evaluate(False):
    eq14 = Printed(
        E(ell_B + beta_ell_A),
        r"\mathbb{E}_{\bar{D}}[\ell_B(\boldsymbol{\omega}) + \beta \ell_A(\boldsymbol{\omega})]",
    )
    result_19 = Eq(b.eq15_0.content, b.eq19_3.content)
    result_20 = Eq(peer.eq20_0.content, peer.eq20_5.content)
    result_14 = Eq(eq14.content, b.eq19_3.content + peer.eq20_5.content)


def worksheet() -> Worksheet:
    sheet = setting()
    first_term = [
        sheet.chain(b.eq15_0, b.eq15_1, b.eq15_2, b.eq15_3, label="15"),
        sheet.chain(b.part_A, b.eq16_1, b.eq16_2, label="16"),
        sheet.chain(b.part_B, b.eq17, label="17"),
        sheet.chain(b.eq17_and_part_E, b.eq18_1, b.eq18_2, label="18"),
        sheet.chain(b.eq18_and_parts_C_and_D, b.eq19_1, b.eq19_2, b.eq19_3, label="19"),
    ]
    second_term = sheet.chain(peer.eq20_0, peer.eq20_1, peer.eq20_2, peer.eq20_3, peer.eq20_4, peer.eq20_5, label="20")
    sheet.result(
        result_19,
        name="result-19",
        title=r"Eq. 19: $\mathbb{E}[\ell_B]$ is the clean risk plus a label-bias term",
        rests_on=first_term,
    )
    sheet.result(
        result_20,
        name="result-20",
        title=r"Eq. 20: $\mathbb{E}[\beta \ell_A]$ is $\lambda$ times the groups' risk gap, plus a bias term",
        rests_on=second_term,
    )
    sheet.result(
        result_14,
        name="result-14",
        title="Eq. 14 is Eq. 19 plus Eq. 20 (the paper's Eq. 7): clean risk, fairness term and bias terms",
        rests_on=["result-19", "result-20"],
    )
    return sheet


def with_eq_14_as_printed(step: Step) -> Step:
    """Eq. 14 is in no chain, so it is the one line whose print a result has to be told."""
    if step.id != "result-14" or step.before is None:
        return step
    return replace(step, before=replace(step.before, tex=eq14.tex))
