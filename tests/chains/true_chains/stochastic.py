"""Chains about entropies, densities of slices and expectations given the past, evaluated in random joint tables."""

import random
import re
from collections import defaultdict
from itertools import product
from math import log, prod

from .samples import Sample

# A line is a sum of terms: H(own|given), I(own;own|given), the log density L(own|given) of a run of cells, or a
# monomial before a mean M(monomial). The cells a to e are x_1, x_{2:t-1}, x_t, x_{t+1} and x_{t+2}; u, v and w are
# x_t, x_{t+1} and y_{t+1}, of which only the first is known at time t.
_CHAINS = (
    "H(XY|) = H(X|) + H(Y|X) <= H(X|) + H(Y|)",
    "H(XYZ|W) = H(X|W) + H(YZ|XW) = H(X|W) + H(Y|XW) + H(Z|XYW)",
    "I(X;YZ|) = I(X;Y|) + I(X;Z|Y) >= I(X;Y|)",
    "I(X;Y|Z) = H(X|Z) - H(X|YZ) <= H(X|Z) <= H(X|)",
    "I(X;Y|) = H(X|) + H(Y|) - H(XY|) = H(Y|) - H(Y|X)",
    "2H(XYZ|) <= H(XY|) + H(YZ|) + H(XZ|) <= 2H(X|) + 2H(Y|) + 2H(Z|)",
    "L(abcd|) = L(abc|) + L(d|abc) = L(ab|) + L(c|ab) + L(d|abc)",
    "L(de|abc) = L(abcde|) - L(abc|) = L(d|abc) + L(e|abcd)",
    "L(bcd|a) = L(abcd|) - L(a|) = L(bc|a) + L(d|abc)",
    "M(uv) + M(uuw) = uM(v) + M(uuw) = uM(v) + uuM(w)",
    "M(uu) - 2M(uv) + M(vv) = uu - 2uM(v) + M(vv) >= uu - 2uM(v)",
    "M(uvw) + 3M(uw) = uM(vw) + 3M(uw) = uM(vw) + 3uM(w)",
)
_TERM = re.compile(r"(-?) ?(\d*)([uvw]*)(?:([HILM])\((.*)\))?")
_ALPHABETS = ("XYZW", "abcde", "uvw")
_ENDS = {"a": ("1", "1"), "b": ("2", "t-1"), "c": ("t", "t"), "d": ("t+1", "t+1"), "e": ("t+2", "t+2")}
_CELLS = {"u": "x_t", "v": "x_{t+1}", "w": "y_{t+1}"}
_SIGNS = {"=": "=", "<=": r"\le", ">=": r"\ge"}
_PROSE = ("Entropies obey", "The joint density obeys", "Given the past,")
_FIRST_STEP_LINE = 3


def _terms(line):
    return [_TERM.fullmatch(term.strip()).groups() for term in line.replace("- ", "+ -").split("+")]


class _World:
    def __init__(self, letters, rng):
        weights = {values: rng.random() ** 6 + 1e-4 for values in product((-1, 2), repeat=len(letters))}
        self.table = [(dict(zip(letters, v, strict=True)), w / sum(weights.values())) for v, w in weights.items()]
        self.outcome = rng.choice(self.table)[0]

    def mass(self, letters):
        return sum(w for values, w in self.table if all(values[x] == self.outcome[x] for x in letters))

    def entropy(self, letters):
        masses = defaultdict(float)
        for values, weight in self.table:
            masses[tuple(values[letter] for letter in letters)] += weight
        return -sum(mass * log(mass) for mass in masses.values())

    def operator(self, kind, inside):
        if kind == "M":
            rows = ((values, w) for values, w in self.table if values["u"] == self.outcome["u"])
            return sum(w * prod(values[x] for x in inside) for values, w in rows) / self.mass("u")
        *groups, given = re.split("[;|]", inside)
        if kind == "L":
            return log(self.mass(groups[0] + given) / self.mass(given))
        joint = self.entropy("".join(groups) + given) - self.entropy(given)
        return joint if kind == "H" else sum(self.operator("H", f"{group}|{given}") for group in groups) - joint

    def value(self, line):
        return sum(
            int(sign + (count or "1")) * prod(map(self.outcome.get, known)) * (self.operator(*rest) if rest[0] else 1)
            for sign, count, known, *rest in _terms(line)
        )

    def violates(self, left, relation, right):
        gap = self.value(left) - self.value(right)
        return {"=": abs(gap), "<=": gap, ">=": -gap}[relation] > 1e-7


def _variables(letters):
    if not letters.islower():
        return ", ".join(letters)
    runs = re.findall("a?b?c?d?e?", "".join(letter if letter in letters else " " for letter in "abcde"))
    ends = [(_ENDS[run[0]][0], _ENDS[run[-1]][1]) for run in runs if run]
    return ", ".join(f"x_{{{first}}}" if first == last else f"x_{{{first}:{last}}}" for first, last in ends)


def _tex(line, mean):
    def operator(kind, inside):
        if kind == "M":
            return mean.replace("#", " ".join(map(_CELLS.get, inside)))
        *groups, given = map(_variables, re.split("[;|]", inside))
        return kind.replace("L", r"\log p") + f"({'; '.join(groups)}" + rf" \mid {given}" * bool(given) + ")"

    parts = (
        f"{sign or '+'} {count} {' '.join(map(_CELLS.get, known))} {operator(*rest) if rest[0] else ''}"
        for sign, count, known, *rest in _terms(line)
    )
    return " ".join(" ".join(parts).removeprefix("+").split())


def _slipped(line, letters, rng):
    """One variable dropped or replaced, or one sign turned."""
    at = rng.choice([at for at, mark in enumerate(line) if mark in letters + "+-"])
    new = {"+": "-", "-": "+"}.get(line[at]) or rng.choice(["", *letters])
    line = line[:at] + new + line[at + 1 :]
    lists = re.findall(r"[HIL]\((.*?)\)", line)
    repeated = any(inside.count(letter) > 1 for inside in lists for letter in letters)
    return None if repeated or re.search(r"[(;][|;)]", line) else line


class Family:
    identities = _CHAINS

    def samples(self, seed):
        rng, identity = random.Random(f"stochastic {seed}"), _CHAINS[seed % len(_CHAINS)]
        kind = next(n for n, marks in enumerate(("HI", "L", "M")) if any(f"{mark}(" in identity for mark in marks))
        letters = _ALPHABETS[kind]
        names = "".join(rng.sample(letters, len(letters))) if kind == 0 else letters
        parts = re.split(" (=|<=|>=) ", identity.translate(str.maketrans(letters, names)))
        lines, relations = parts[::2], parts[1::2]
        worlds = [_World(letters, rng) for _ in range(12)]
        mean = rng.choice((r"\mathbb{E}_t[#]", r"\mathbb{E}[# \mid \mathcal{F}_t]"))

        def false_steps(lines):
            links = enumerate(zip(lines, relations, lines[1:], strict=False))
            return {step: False for step, link in links if any(world.violates(*link) for world in worlds)}

        def written(lines, truths):
            rows = [f"&{_SIGNS[sign]} {_tex(line, mean)}" for sign, line in zip(relations, lines[1:], strict=True)]
            text = f"{_PROSE[kind]}\n\\begin{{align}}\n{_tex(lines[0], mean)} " + " \\\\\n".join(rows)
            answers = {_FIRST_STEP_LINE + step: truth for step, truth in truths.items()}
            return Sample(text + "\n\\end{align}\n", identity, answers)

        if false_steps(lines):
            raise AssertionError(f"this is no identity: {identity}")
        truths = dict.fromkeys(range(len(relations)), True)
        while True:
            at = rng.randrange(1, len(lines))
            twin = [*lines[:at], _slipped(lines[at], letters, rng), *lines[at + 1 :]]
            if twin[at] and (false := false_steps(twin)):
                untouched = {step: True for step in truths if step not in (at - 1, at)}
                return written(lines, truths), written(twin, untouched | false)


FAMILY = Family()
