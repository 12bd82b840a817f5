"""`--baseline`, `--write-baseline`, `--quiet`, and the run settings of derivlint.toml."""

import json
from pathlib import Path

import pytest
from cli_samples import RIGHT, SLIP

from derivlint.checking import Inputs
from derivlint.commands import check
from derivlint.symbolic.model.runner import run_here

OTHER = SLIP.replace("a^2", "c^2").replace("(a ", "(c ").replace("ab", "cb")
SUSPECT = "Hence \\[ x + + y = z \\]\n"
UNREAD = "Hence \\[ x = \\frac{y} \\]\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    class Here(check.Workers):
        __call__ = staticmethod(run_here)

    monkeypatch.setattr(check, "Workers", Here)
    monkeypatch.chdir(tmp_path)
    write({".git/HEAD": "", "a.tex": SLIP})


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def entries():
    return json.loads(Path("known.json").read_text())["entries"]


@pytest.fixture
def accept(cli):
    def run(*paths):
        assert cli("check", *paths or ["."], "--write-baseline", "known.json").status == 0

    return run


@pytest.fixture
def recheck(cli):
    return lambda *flags, path=".": cli("check", path, "--baseline", "known.json", *flags)


def test_an_entry_survives_insertions_moves_and_retyping(accept, recheck):
    write({"a.tex": SLIP + SUSPECT + UNREAD})
    accept()
    Path("a.tex").unlink()
    retyped = SLIP.replace("(a + b)^2", r"\left( a+b \right)^{2}")
    write({"part/b.tex": f"{RIGHT}\\section{{Later}}\n{UNREAD}{SUSPECT}{retyped}"})
    status, out, err = recheck("--strict")
    assert (status, err) == (0, "")
    assert "b.tex" not in out and "matches" not in out and "The baseline hides 1 finding, 1 suspect" in out


def test_released_keys_do_not_change(accept):
    accept()
    assert [(entry["rule"], entry["key"]) for entry in entries()] == [("refuted", "5568a1d1bd2d6e57:1")]


@pytest.mark.parametrize("new", [OTHER, SLIP])
def test_a_new_slip_fails_even_as_a_copy_of_a_known_one(accept, recheck, new):
    accept()
    write({"a.tex": f"{SLIP}\\section{{More}}\n{new}"})
    status, out, _ = recheck()
    assert status == 1 and "a.tex:7:" in out and "a.tex:2:" not in out and "1 new finding" in out
    result = json.loads(recheck("--format", "json").out)
    assert [finding["steps"][0] for finding in result["findings"]] == ["3.1"]
    assert (result["summary"]["known"], result["summary"]["verdicts"]["refuted"]) == (1, 4)
    assert recheck("--format", "github").out.count("::error") == 1
    assert len(json.loads(recheck("--format", "sarif").out)["runs"][0]["results"]) == 1


def test_another_slip_in_the_same_place_is_new_and_the_entry_is_reported(accept, recheck):
    accept()
    write({"a.tex": OTHER})
    status, out, _ = recheck()
    assert status == 1 and "known.json: problem: this entry matches nothing: refuted in a.tex" in out


def test_a_new_suspect_fails_only_when_strict(accept, recheck):
    accept()
    write({"a.tex": SLIP + SUSPECT})
    assert (recheck().status, recheck("--strict").status) == (0, 1)


def test_a_run_on_one_file_neither_reports_nor_drops_the_entries_of_others(accept, recheck):
    write({"b.tex": OTHER})
    accept()
    assert "matches" not in recheck(path="a.tex").out
    write({"a.tex": RIGHT})
    accept("a.tex")
    assert [entry["file"] for entry in entries()] == ["b.tex"]


def test_copies_of_a_slip_in_two_files_are_told_apart_by_their_count(accept, recheck):
    write({"b.tex": SLIP})
    accept()
    status, out, _ = recheck(path="b.tex")
    assert status == 0 and "matches" not in out
    accept("b.tex")
    assert (len(entries()), recheck().status) == (2, 0)


def test_a_display_without_a_step_is_known_by_its_content(accept, recheck):
    write({"a.tex": "\\[\nx + 1\n\\]\n"})
    accept()
    write({"a.tex": "\\[\ny + 2\n\\]\n\\[\nx + 1\n\\]\n"})
    out = recheck().out
    assert "a.tex:1:" in out and "a.tex:4:" not in out


def test_sarif_carries_the_same_keys(cli, accept):
    write({"a.tex": SLIP + SUSPECT})
    accept()
    results = json.loads(cli("check", ".", "--format", "sarif").out)["runs"][0]["results"]
    assert {each["partialFingerprints"]["mathematics/v1"] for each in results} == {each["key"] for each in entries()}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SLIP, "known.json:1:1: this is not a baseline"),
        ('{"entries": []}', "not a baseline"),
        ("[" * 100_000, "not a baseline"),
        ('{"format": "derivlint-baseline", "version": 2}', "version 2 is not known"),
        ('{"format": "derivlint-baseline", "version": 1}', "`entries`"),
        ('{"format": "derivlint-baseline", "version": 1, "entries": [{"key": 3}]}', "entry 1"),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("flag", ["--baseline", "--write-baseline"])
def test_a_file_that_is_no_baseline_is_refused_and_kept(cli, flag, content, cause):
    write({"known.json": content})
    status, out, err = cli("check", "a.tex", flag, "known.json")
    assert (status, out, Path("known.json").read_text()) == (2, "", content) and cause in err


def test_no_baseline_is_made_of_an_unreadable_input_or_assumed_to_be_empty(cli, recheck):
    assert cli("check", "a.tex", "gone.tex", "--write-baseline", "known.json").status == 2
    status, _, err = recheck()
    assert status == 2 and "--write-baseline known.json" in err


def test_quiet_prints_findings_and_suspects_only(cli):
    write({"a.tex": SLIP + SUSPECT + UNREAD, "b.tex": RIGHT + UNREAD.replace("frac", "mystery")})
    status, out, _ = cli("check", "a.tex", "--quiet")
    assert status == 1 and "refuted:" in out and "suspect:" in out and "unread" not in out and "Decided" not in out
    assert cli("check", "b.tex", "-q") == (0, "", "")


def test_settings_name_the_main_file_and_the_baseline_from_any_folder(cli, monkeypatch):
    write({"derivlint.toml": "main = 'a.tex'\nbaseline = 'known.json'\nstrict = true", "part/b.tex": OTHER})
    assert cli("check", "--write-baseline", "known.json").status == 0
    monkeypatch.chdir("part")
    assert (cli("check").status, cli("check", "--no-baseline").status, cli("check", "b.tex").status) == (0, 1, 1)
    write({"../a.tex": SLIP + SUSPECT})
    assert cli("check").status == 1


def test_the_command_line_goes_before_the_settings(cli, monkeypatch):
    write({"derivlint.toml": "timeout = 3\nbudget = 500"})
    seen = []
    monkeypatch.setattr(
        check.Workers,
        "__call__",
        lambda pool, *a, **k: seen.append((pool.timeout, pool._deadline.budget)) or run_here(*a),
    )
    for flags, limits in [([], (3, 500)), (["--timeout", 7, "--budget", 900], (7, 900)), (["--diff"], (3, None))]:
        cli("check", "a.tex", *flags)
        assert seen[-1] == limits


def test_excluded_and_ignored_files_are_left_out_of_a_folder_unless_named(cli):
    write({"derivlint.toml": "exclude = ['old/', 'draft-*.tex']", ".gitignore": "made.tex", "a.tex": RIGHT})
    write({"old/main.tex": r"\input{../a}" + SLIP, "part/draft-1.tex": SLIP, "made.tex": SLIP})
    assert json.loads(cli("check", ".", "--format", "json").out)["files"] == ["a.tex"]
    assert cli("check", "part/draft-1.tex").status == cli("check", "old").status == 1


@pytest.mark.parametrize(("rules", "status"), [("['malformed']", 1), ("['one-edit']", 0), ("[]", 0), ("['typo']", 2)])
def test_rules_lists_the_suspects_to_report(cli, rules, status):
    write({"derivlint.toml": f"rules = {rules}", "a.tex": SUSPECT})
    assert cli("check", "a.tex", "--strict").status == status


@pytest.mark.parametrize(
    "setting",
    [
        *("main = 'run.py'", "main = '-'", "main = '../a.tex'", "main = 3", "baseline = '../b.json'", "baseline = []"),
        *("timeout = 0", "timeout = true", "budget = nan", "budget = '5'", "strict = 1", "exclude = [1]"),
    ],
)
def test_a_wrong_run_setting_is_named_with_its_line(cli, setting):
    write({"derivlint.toml": f"version = 1\n{setting}", "run.py": "open('ran', 'w')"})
    status, out, err = cli("check")
    assert (status, out, Path("ran").exists()) == (2, "", False)
    assert f"derivlint.toml:2:1: `{setting.split()[0]}` takes" in err


def test_without_a_path_or_a_main_file_there_is_an_error(cli):
    status, _, err = cli("check")
    assert status == 2 and "`main`" in err


def test_a_skip_in_the_settings_is_reported_if_no_document_has_it():
    main = r"\documentclass{book}\begin{document}\input{one}\input{two}\end{document}"
    labelled = r"\begin{equation} a + a = 3a \label{here} \end{equation}"
    write({"derivlint.toml": "skip = ['here', 'gone']", "main.tex": main, "one.tex": labelled, "two.tex": RIGHT})

    def problems(path):
        return [each.message.split()[0] for each in Inputs([path], False, run_here).check().derivation.problems]

    assert problems(".") == problems("main.tex") == ["`gone`"]
    assert problems("two.tex") == []
