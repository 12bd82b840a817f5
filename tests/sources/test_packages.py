import pytest
from source_views import displays, formulas, problems, tex

from derivlint.derivations.documents.sources.macros import Macros
from derivlint.derivations.documents.sources.packages import standard_macros, use_style

D, P = r"\mathrm{d}", r"\partial"


@pytest.mark.parametrize(
    ("package", "call", "expected"),
    [
        ("physics", r"\abs\Big{x} \comm{A}{B}", r"\left|x\right|\left[A,B\right]"),
        ("physics", r"\sin[2](x) \sin[x] \cos x \sech x", r"\sin^{2}(x)\sin[x]\cos x\operatorname{sech}x"),
        ("physics", r"\eval{x}_0^1 \eval(y|_0", r"\left.x\right|_0^1\left.y\right|_0"),
        ("physics", r"\pdv[2]{f}{x} \fdv{F}{g}", rf"\frac{{{P}^{{2}}f}}{{{P}x^{{2}}}}\frac{{\delta F}}{{\delta g}}"),
        ("physics", r"\bra{a}\ket{b} \bra{a}", r"\left\langle a|b\right\rangle\left\langle a\right|"),
        ("physics", r"\mel{a}{H}{b} \qthen", r"\left\langle a|H|b\right\rangle\quad\text{then}\quad"),
        ("physics,siunitx", r"\qty(a) \SI{1}{m}", r"(a){1\,\mathrm{m}}"),
        ("siunitx,physics", r"\qty(a)", "(a)"),
        ("braket", r"\Braket{a|H|b} \set{x}", r"\left\langle a|H|b\right\rangle\left\{x\right\}"),
        ("commath", r"\od[2]{f}{x} \dif x", rf"\frac{{{D}^{{2}}f}}{{{D}x^{{2}}}}{D}x"),
        ("commath", r"\del[2]{a} \intco{a,b} \abs{x}", r"\left(a\right)\left[a,b\right)\left|x\right|"),
        ("commath", r"\md{f}{3}{x}{2}{y}{}", rf"\frac{{{P}^{{3}}f}}{{{P}x^{{2}}{P}y}}"),
        ("esdiff", r"\diff{f}{x} \diff*{f}{x}{0}", rf"\frac{{{D}f}}{{{D}x}}\left.\frac{{{D}f}}{{{D}x}}\right|_{{0}}"),
        ("esdiff", r"\diffp{f}{{x}{y^2}}", rf"\frac{{{P}^{{3}}f}}{{{P}x{P}y^2}}"),
        ("esdiff", r"\diffp{f}{x_{1}}", rf"\frac{{{P}f}}{{{P}x_{{1}}}}"),
        ("derivative", r"\odv[order=2]{f}{x} \odv*{f}{x}", rf"\frac{{{D}^{{2}}f}}{{{D}x^{{2}}}}\frac{{{D}}}{{{D}x}}f"),
        ("derivative", r"\pdv[order={2,1}]{f}{x,y}", rf"\frac{{{P}^{{3}}f}}{{{P}x^{{2}}{P}y}}"),
        ("derivative", r"\pdv[n]{f}/{x,y}", rf"\frac{{{P}^{{n+1}}f}}{{{P}x^{{n}}{P}y}}"),
        ("derivative", r"\odv{f}{x}_{x=0} \odif{x,y}", rf"\left.\frac{{{D}f}}{{{D}x}}\right|_{{x=0}}\,{D}x\,{D}y"),
        ("siunitx", r"\num{1.5e-3} \num{-1,5} \num{e3} \num{.5}", r"{1.5\times10^{-3}}-1.5{10^{3}}0.5"),
        ("siunitx", r"\qty{3}{\kilo\metre\per\second\squared}", r"{3\,\mathrm{km}\,\mathrm{s}^{-2}}"),
        ("siunitx", r"\SI{3}{m}^2", r"3\,\mathrm{m}^2"),
        ("siunitx", r"\si{kg.m^2/s} \ang{90}", r"\mathrm{kg}\,\mathrm{m}^{2}\,\mathrm{s}^{-1}90^{\circ}"),
        ("siunitx", r"\DeclareSIUnit\parsec{pc}\unit{\mega\parsec\per\square\cm}", r"\mathrm{Mpc}\,\mathrm{cm}^{-2}"),
    ],
)
def test_a_package_expands_to_plain_latex(package, call, expected):
    document = tex(rf"\usepackage{{{package}}} \[ {call} \]")
    assert (displays(document), problems(document)) == ([expected.replace(" ", "")], [])


@pytest.mark.parametrize("number", ["1.2(3)", "2x3", "1+-2e3"])
def test_a_number_that_plain_latex_would_misread_is_a_fault(number):
    (formula,) = formulas(tex(rf"\usepackage{{siunitx}} \[ \num{{{number}}} \]"))
    assert number in formula.error.message


@pytest.mark.parametrize(
    ("package", "last"),
    [("physics", "matrixelement"), ("commath", "appref"), ("siunitx", "prefix@gibi"), ("derivative", "adif")],
)
def test_each_package_is_read_to_its_end(package, last):
    macros = Macros(standard_macros())
    assert use_style(f"{package}.sty", macros) and macros.get("\\" + last) and macros.get(r"\mainmatter")
