"""Small inputs for the command-line tests."""

RIGHT = r"""\begin{align}
  (a + b)^2 - (a - b)^2 &= a^2 + 2ab + b^2 - (a^2 - 2ab + b^2) \\
                        &= 4ab
\end{align}
"""
SLIP = RIGHT.replace("(a^2 - 2ab", "(a^2 + 2ab")

BEYOND_REPAIR = r"""\[ z = (x + y)^3 = 7x^5 - 11y + 13 \]
"""
