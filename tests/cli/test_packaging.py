import tomllib
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SETUPTOOLS = PROJECT["tool"]["setuptools"]
FOLDERS = [ROOT / name for name in ("commands", "derivations", "numeric", "report", "runtime", "symbolic")]
FILES = [
    file.relative_to(ROOT)
    for folder in FOLDERS
    for file in folder.rglob("*")
    if file.is_file() and file.suffix != ".pyc" and not file.name.startswith(".")
]


def test_every_package_reaches_the_wheel():
    found = {".".join(["derivlint", *file.parent.parts]) for file in FILES if file.suffix == ".py"}
    assert {"derivlint", *found} == set(SETUPTOOLS["packages"])


def test_every_data_file_reaches_the_wheel():
    patterns = [
        "/".join([*package.split(".")[1:], pattern])
        for package, own in SETUPTOOLS["package-data"].items()
        for pattern in own
    ]
    data = [file.as_posix() for file in FILES if file.suffix != ".py"]
    assert [file for file in data if not any(fnmatch(file, pattern) for pattern in patterns)] == []


def test_every_dependency_has_a_range():
    requirements = PROJECT["project"]["dependencies"] + PROJECT["project"]["optional-dependencies"]["dev"]
    assert [requirement for requirement in requirements if ">=" not in requirement or "<" not in requirement] == []
