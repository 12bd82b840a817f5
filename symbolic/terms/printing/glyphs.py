"""The TeX commands that stand for one character. All are in LaTeX itself, amsmath or amssymb."""

from __future__ import annotations


def _table(text: str) -> dict[str, str]:
    words = text.split()
    return {"\\" + name: glyph for name, glyph in zip(words[::2], words[1::2], strict=True)}


LETTERS = _table("""
    alpha α  beta β  gamma γ  delta δ  epsilon ϵ  varepsilon ε  zeta ζ  eta η  theta θ  vartheta ϑ  iota ι  kappa κ
    varkappa ϰ  lambda λ  mu μ  nu ν  xi ξ  pi π  varpi ϖ  rho ρ  varrho ϱ  sigma σ  varsigma ς  tau τ  upsilon υ
    phi ϕ  varphi φ  chi χ  psi ψ  omega ω  Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Xi Ξ  Pi Π  Sigma Σ  Upsilon Υ
    Phi Φ  Psi Ψ  Omega Ω  varGamma Γ  varDelta Δ  varTheta Θ  varLambda Λ  varXi Ξ  varPi Π  varSigma Σ  varPhi Φ
    varPsi Ψ  varOmega Ω  ell ℓ  hbar ℏ  imath ı  jmath ȷ  aleph ℵ  wp ℘  Re ℜ  Im ℑ  partial ∂  nabla ∇  infty ∞
    emptyset ∅  varnothing ∅  top ⊤  intercal ⊤  bot ⊥  prime ′  dagger †  ddagger ‡  forall ∀  exists ∃  neg ¬
    lnot ¬  ldots …  dots …  dotsc …  dotsb ⋯  cdots ⋯  vdots ⋮  ddots ⋱  angle ∠  triangle △  square □  sharp ♯
    flat ♭  checkmark ✓  backslash \\
""")
OPERATORS = _table("""
    pm ±  mp ∓  cdot ·  times ×  div ÷  ast ∗  star ⋆  circ ∘  bullet •  oplus ⊕  ominus ⊖  otimes ⊗  odot ⊙
    oslash ⊘  cup ∪  cap ∩  setminus ∖  wedge ∧  land ∧  vee ∨  lor ∨  diamond ⋄
""")
RELATIONS = _table("""
    le ≤  leq ≤  leqslant ≤  ge ≥  geq ≥  geqslant ≥  ne ≠  neq ≠  approx ≈  equiv ≡  sim ∼  simeq ≃  cong ≅
    propto ∝  ll ≪  gg ≫  prec ≺  preceq ⪯  succ ≻  succeq ⪰  lesssim ≲  gtrsim ≳  asymp ≍  doteq ≐  triangleq ≜
    in ∈  notin ∉  ni ∋  subset ⊂  subseteq ⊆  supset ⊃  supseteq ⊇  perp ⟂  parallel ∥  mid |  to →  rightarrow →
    leftarrow ←  gets ←  mapsto ↦  leftrightarrow ↔  longrightarrow ⟶  Rightarrow ⇒  Leftarrow ⇐  Leftrightarrow ⇔
    implies ⇒  iff ⇔  Longrightarrow ⟹  Longleftrightarrow ⟺  uparrow ↑  downarrow ↓
""")
LARGE = _table("sum ∑  prod ∏  int ∫  iint ∬  iiint ∭  oint ∮  bigcup ⋃  bigcap ⋂  bigoplus ⨁  bigotimes ⨂")
DELIMITERS = _table("""
    langle ⟨  rangle ⟩  lfloor ⌊  rfloor ⌋  lceil ⌈  rceil ⌉  | ‖  Vert ‖  lVert ‖  rVert ‖  vert |  lvert |  rvert |
    { {  } }  lbrace {  rbrace }  lbrack [  rbrack ]
""")
ESCAPED = _table("% %  & &  # #  _ _  $ $  colon :")
GLYPHS = LETTERS | OPERATORS | RELATIONS | LARGE | DELIMITERS | ESCAPED

ACCENTS = _table("""
    hat \u0302  widehat \u0302  tilde \u0303  widetilde \u0303  bar \u0304  overline \u0304  dot \u0307  ddot \u0308
    check \u030c  breve \u0306  acute \u0301  grave \u0300  vec \u20d7  mathring \u030a  underline \u0332
""")


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


FUNCTION_NAMES = commands("""
    exp log ln lg sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth det dim ker deg gcd arg max min
    sup inf lim liminf limsup Pr bmod
""")
MATH_FONTS = commands("mathbb mathbf mathcal mathfrak mathit mathrm mathsf mathtt boldsymbol operatorname")
TEXT_FONTS = commands("text textrm textit textbf textsf texttt textnormal")
SPACES = commands(", ; : quad qquad") | {"\\ ", "~"}
SIZES = commands("big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm")
FRACTIONS = commands("frac dfrac tfrac")
