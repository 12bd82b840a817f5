import pytest
import sympy
from documents.checked_text import audit, flags, last, verdicts, word
from sympy.physics import units

from derivlint import DerivationError, Worksheet
from derivlint.symbolic.checker.auditing import check
from derivlint.symbolic.theories.numbers.units import UNITS, size_of

# A step with a hole, what makes it true, and what makes it false. The repair is the true figure.
FIGURES = [
    (r"\sqrt{9.81/0.50} = @", "4.43", "4.93"),
    (r"2\pi\sqrt{0.5/9.81} \approx @", "1.42", "2.42"),
    (r"\frac{1}{1600} = @", "0.000625", "0.00625"),
    (r"\frac{81}{128} \approx @", "0.6328", "0.6238"),
    (r"\frac{0.614656}{0.0009} \approx @", "683", "1067"),
    (r"\frac{0.192}{0.216} \approx @\%", "88.9", "98.9"),
    (r"0.28 + 0.27 = @", "0.55", "0.56"),
    (r"-\ln 3 = -@", "1.099", "1.199"),
    (r"2400\,\mathrm{W} \times 21600\,\mathrm{s} = @\,\mathrm{kWh}", "14.4", "51.84"),
    (r"9.81\,\mathrm{m/s^2} \times 2\,\mathrm{kg} = @\,\mathrm{N}", "19.6", "29.6"),
]


@pytest.mark.parametrize(("step", "right", "wrong"), FIGURES)
def test_a_figure_is_proved_and_its_near_miss_mended(step, right, wrong):
    assert verdicts(f"$${step.replace('@', right)}$$") == "proved"
    checked = audit(f"$${step.replace('@', wrong)}$$")
    assert word(checked.steps[0]) == "refuted"
    assert checked.findings[0].repair.replacement.new == right


@pytest.mark.parametrize(
    "step",
    [
        r"(162.7 + 7.493 + 1.608)\ \mathrm{GeV} = 171.793\ \mathrm{GeV}",
        r"\frac13 + \frac16 = 0.33 + 0.17",
        r"2^{10} \approx 1000",
        r"\frac{3}{12} \times 100 = 25\%",
        r"72\text{ km/h} = 20\text{ m/s}",
        r"100\,\mathrm{m}/10\,\mathrm{s} = 10\,\mathrm{m\,s^{-1}}",
        r"3\,\mu\mathrm{m} \times 2 = 6\times10^{-6}\,\mathrm{m}",
        r"\frac{150}{60} = 2.5\,\mathrm{h}",
        r"8 \times 300 = 2.4\,\mathrm{kW}",
    ],
)
def test_rounded_inputs_and_units_are_allowed_for(step):
    assert verdicts(f"$${step}$$") == "proved"


@pytest.mark.parametrize(
    "step",
    [
        r"(162.7 + 7.493 + 1.608)\ \mathrm{GeV} = 171.893\ \mathrm{GeV}",
        r"\frac13 + \frac16 = 0.35 + 0.17",
        r"100\,\mathrm{m}/10\,\mathrm{s} = 10\,\mathrm{m}",
        r"\frac{150}{60} = 3.5\,\mathrm{h}",
        r"2^{10} = 1025",
    ],
)
def test_what_rounding_and_conventions_do_not_explain_is_refuted(step):
    assert verdicts(f"$${step}$$") == "refuted"


@pytest.mark.parametrize(
    "step",
    [
        r"\frac23 = 0.66",
        r"\frac14 = 0.3",
        r"\frac{0.06}{0.043} = 1.38",
        r"\frac{x}{3} = 0.333x",
        r"10! \approx 3598696",
        r"x \approx 0.3",
        r"0.3 \approx 0",
        r"1\,\mathrm{fm} = 5.07\,\mathrm{GeV}^{-1}",
    ],
)
def test_what_is_only_nearly_right_is_neither_proved_nor_flagged(step):
    assert flags(f"$${step}$$") in ("given", "agrees-numerically", "needs-context")


def test_rounding_across_a_pole_proves_nothing():
    assert verdicts(r"$$\frac{1}{1.001 - 1.0008} = 70.5$$") != "proved"


def test_a_figure_that_the_text_calls_rounded_may_be_coarser_than_its_digits():
    assert verdicts(r"Rounded to two places, $$\sqrt{9.81/0.50} = 4.43$$") == "proved"
    assert verdicts(r"To the nearest five cents, $$\sqrt{9.81/0.50} = 4.45$$") != "refuted"


def test_a_rounded_value_is_no_exact_premise():
    assert word(last(r"Let $$x = \frac13 = 0.33.$$ Then $$300 x = 100$$")) == "proved"
    assert word(last(r"Let $$x = \frac13 = 0.33.$$ Then $$300 x + y = 99 + y$$")) != "proved"


def test_an_upright_letter_that_stands_alone_is_no_unit():
    assert "unit" not in repr(last(r"$$\mathrm{N} + 2\,\mathrm{N} = 3\,\mathrm{N}$$").step.claim)


def test_pint_knows_every_unit_of_the_table():
    assert all(size_of(symbol).scale > 0 for symbol in UNITS)
    assert size_of("kWh") == (3_600_000, (("kg", 1), ("m", 2), ("s", -2)))


def test_a_worksheet_takes_floats_and_units():
    sheet = Worksheet()
    sheet.chain(sympy.sqrt(2), 1.414)
    sheet.chain(sympy.pi, "~", 3.14)
    sheet.chain(sympy.E, "~", 3.14)
    sheet.chain(36 * units.km / units.hour, 10 * units.m / units.s)
    sheet.chain(2 * units.joule, 2 * units.watt)
    assert [word(step) for step in check(sheet.derivation()).steps] == [
        "proved",
        "proved",
        "refuted",
        "proved",
        "refuted",
    ]
    with pytest.raises(DerivationError, match="is not known"):
        sheet.chain(units.byte, 8 * units.bit)
