from derivlint import equation


def stated(folder, formula, before="", after="", **options):
    """The equation of a paper that has some prose, one labelled display, and more prose."""
    path = folder / "paper.tex"
    path.write_text(f"{before}\n\\begin{{equation}} {formula} \\label{{eq:it}} \\end{{equation}}\n{after}\n")
    return equation(path, "eq:it", **options)
