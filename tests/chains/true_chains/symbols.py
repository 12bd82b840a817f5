"""What each name in an identity stands for, and the letters that it may be printed as."""

import ast

KINDS = {
    "real": ("a", "b", "c", "x", "y"),
    "positive": ("r", "s", "t"),
    "fraction": ("q",),
    "count": ("n",),
    "sequence": ("u", "v"),
    "weights": ("w",),
    "matrix": ("A", "B", "C"),
    "symmetric": ("S",),
    "vector": ("vx", "vy", "vz"),
    "random": ("X", "Y"),
    "event": ("F", "G", "H"),
    "value": ("k1", "k2", "k3"),
    "bound": ("i", "j", "z"),
}
KIND_OF = {name: kind for kind, names in KINDS.items() for name in names}

_SPELLINGS = {
    "a": r"a \alpha a_0 \kappa",
    "b": r"b \beta b_1 \eta",
    "c": r"c \mu c_2 \hat{\mu}",
    "x": r"x \theta",
    "y": r"y \xi y_0",
    "r": r"r \lambda \rho",
    "s": r"s \sigma \sigma_0",
    "t": r"t \tau",
    "q": r"q \varepsilon",
    "n": "n N m",
    "u": "u h",
    "v": r"v \nu",
    "w": r"w \omega",
    "A": r"A \mathbf{A} M",
    "B": r"B \mathbf{B} K",
    "C": "C W",
    "S": r"S \Sigma",
    "vx": r"x \mathbf{x} \boldsymbol{\theta}",
    "vy": r"y \mathbf{y}",
    "vz": r"z \mathbf{z}",
    "X": "X U",
    "Y": "Y V",
    "F": "A F",
    "G": "B G",
    "H": "C",
    "k1": "x",
    "k2": r"y \theta",
    "k3": "z",
    "i": "i k",
    "j": r"j \ell",
    "z": r"z \zeta",
}


def letters(rng):
    return {name: rng.choice(choices.split()) for name, choices in _SPELLINGS.items()}


def names_in(nodes):
    return sorted({part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)})


def parse(text):
    return ast.parse(text, mode="eval").body
