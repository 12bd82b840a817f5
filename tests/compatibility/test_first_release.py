"""What was written for the first release still runs, and gets the answers that the release gave.

`release/` holds the inputs, and `answers.json` the release's own output on them. Edit neither to suit a change.
"""

import json
import re
import runpy
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

import derivlint
from derivlint import numeric

HERE = Path(__file__).parent
ANSWERS = json.loads((HERE / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "release", tmp_path / "release"))


def fields(value, path=""):
    """Each field of a JSON value, with its type. The keys of `values` are data, not fields."""
    yield path, type(value).__name__
    if isinstance(value, dict):
        for key, item in value.items():
            yield from fields(item, f"{path}.{'*' if path.endswith('.values') else key}")
    elif isinstance(value, list):
        for item in value:
            yield from fields(item, f"{path}[]")


def types_by_field(report):
    found = defaultdict(set)
    for path, kind in fields(report):
        found[path].add(kind)
    return found


def verdicts(report):
    return {step["id"]: step["verdict"] for step in report["steps"] + report["supplements"]}


@pytest.mark.parametrize("path", ANSWERS["checks"])
def test_an_input_keeps_its_step_ids_verdicts_and_json_fields(cli, path):
    released = ANSWERS["checks"][path]
    status, out, _ = cli("check", path, "--format", "json", "--jobs", 1, "--timeout", 60, "--no-cache")
    report = json.loads(out)
    assert (status, report["schema"], verdicts(report)) == (released["status"], 1, released["verdicts"])
    found = types_by_field(report)
    assert {field: "|".join(sorted(found[field])) for field in released["fields"]} == released["fields"]


def test_a_program_gets_the_same_results(capsys):
    runpy.run_path("program.py")
    assert json.loads(capsys.readouterr().out) == ANSWERS["program"]


def test_every_public_name_is_still_exported():
    for module in (derivlint, numeric):
        assert set(ANSWERS["names"][module.__name__]) <= set(module.__all__)


@pytest.mark.parametrize("command", ANSWERS["flags"])
def test_every_flag_is_still_offered(cli, command):
    """This is all that is asked of `audit` and `--watch`, which are too slow to run here."""
    status, out, _ = cli(*command.split(), "--help")
    assert status == 0
    assert set(ANSWERS["flags"][command]) <= set(re.findall(r"[\w-]+", out))


@pytest.mark.parametrize("command", ANSWERS["commands"])
def test_a_command_does_what_it_did(cli, program, command):
    released = ANSWERS["commands"][command]
    if "--pdf" in command:
        program("pdflatex")
    status, out, _ = cli(*command.split(), stdin=Path("slip.tex").read_text())
    assert status == released["status"]
    assert released["prints"] in out
    for name, text in released.get("files", {}).items():
        assert text.encode() in Path(name).read_bytes()
