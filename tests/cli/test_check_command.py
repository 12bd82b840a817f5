import json
from pathlib import Path

import pytest
from cli_samples import RIGHT, SLIP

from derivlint.derivations.documents import builder

EXAMPLE = Path(__file__).parents[2] / "examples" / "bias_variance.py"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("right.tex").write_text(RIGHT)
    Path("slip.tex").write_text(SLIP)


def verdicts(outcome):
    return [(step["file"], step["verdict"]) for step in json.loads(outcome.out)["steps"]]


def test_a_right_document_passes_and_writes_nothing(cli):
    status, out, err = cli("check", "right.tex")
    assert (status, err) == (0, "")
    assert "2 proved" in out
    assert sorted(file.name for file in Path().iterdir()) == ["right.tex", "slip.tex"]


@pytest.mark.parametrize(
    ("format", "mark"), [("text", "slip.tex:2:"), ("json", '"schema"'), ("sarif", '"runs"'), ("github", "::error ")]
)
def test_a_slip_fails_in_every_format(cli, format, mark):
    status, out, err = cli("check", "slip.tex", "--format", format)
    assert (status, err) == (1, "")
    assert mark in out
    assert Path("slip.tex").read_text() == SLIP


def test_stdin(cli):
    outcome = cli("check", "-", "--format", "json", stdin=SLIP.encode("utf-16"))
    assert verdicts(outcome) == [("<stdin>", "refuted")] * 2


def test_a_folder_gives_its_documents_and_never_runs_python(cli):
    Path("script.py").write_text("open('ran', 'w')")
    outcome = cli("check", ".", "--format", "json")
    assert verdicts(outcome) == [("right.tex", "proved")] * 2 + [("slip.tex", "refuted")] * 2
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("missing.tex", None),
        ("binary.tex", bytes(range(256)) * 9),
        ("broken.ipynb", b"{"),
        ("broken.py", b"1 / 0"),
        ("quits.py", b"raise SystemExit(0)"),
    ],
)
def test_an_unreadable_file_hides_no_other_result(cli, name, content):
    if content:
        Path(name).write_bytes(content)
    outcome = cli("check", name, "slip.tex", "--format", "json")
    assert outcome.status == 2
    assert verdicts(outcome) == [("slip.tex", "refuted")] * 2
    assert outcome.err.startswith(f"derivlint: error: {name}:")
    assert cli("check", name) == (2, "", outcome.err)


def test_a_bug_in_reading_one_document_costs_only_that_document(cli, monkeypatch):
    reader = builder.DocumentReader

    def fragile(document, *context):
        if document == "right.tex":
            raise KeyError("oops")
        return reader(document, *context)

    monkeypatch.setattr(builder, "DocumentReader", fragile)
    outcome = cli("check", ".", "--format", "json", "--no-cache")
    assert (outcome.status, verdicts(outcome)) == (2, [("slip.tex", "refuted")] * 2)
    assert "right.tex: internal error" in outcome.err


def test_ids_stay_unique_over_documents_and_derivation_files(cli):
    for name in ("one.py", "two.py"):
        Path(name).write_text(EXAMPLE.read_text(encoding="utf-8"), encoding="utf-8")
    alone = json.loads(cli("check", "one.py", "--format", "json").out)["steps"]
    steps = json.loads(cli("check", "one.py", "two.py", ".", "--format", "json", "--out", "out").out)["steps"]
    assert len({step["id"] for step in steps}) == len(steps) == 2 * len(alone) + 4
    assert [step["verdict"] for step in steps[4:]] == [step["verdict"] for step in alone] * 2


def test_input_from_outside_the_project_must_be_allowed(cli):
    Path("paper").mkdir()
    Path("paper/main.tex").write_text(r"\input{../slip}")
    assert "--allow-outside" in cli("check", "paper/main.tex").out
    assert cli("check", "paper/main.tex", "--allow-outside").status == 1


def test_one_step_in_full(cli):
    first = json.loads(cli("check", "slip.tex", "--format", "json").out)["steps"][0]
    assert f"step {first['id']}: refuted" in cli("check", "slip.tex", "--step", first["id"]).out
    assert json.loads(cli("check", "slip.tex", "--step", first["id"], "--format", "json").out)["steps"] == [first]
    status, out, err = cli("check", "slip.tex", "--step", "nonsense")
    assert (status, out) == (2, "")
    assert first["id"] in err


def test_verbose_shows_the_steps_that_hold(cli):
    assert "right.tex:3:" not in cli("check", "right.tex").out
    assert "right.tex:3:" in cli("check", "right.tex", "--verbose").out


def test_reports_are_named_without_spoiling_the_json(cli):
    outcome = cli("check", "slip.tex", "--format", "json", "--out", "out/deep")
    assert len(verdicts(outcome)) == 2
    for name in ("report.html", "report.tex"):
        assert Path("out/deep", name).stat().st_size
        assert name in outcome.err


def test_a_report_is_not_checked_by_the_next_run(cli):
    first, second = (cli("check", ".", "--format", "json", "--out", "out") for _ in range(2))
    assert first.out == second.out
    Path("report.tex").write_text(RIGHT)
    assert len(verdicts(cli("check", ".", "--format", "json"))) == 6


def test_with_an_include_left_out_not_all_claims_are_said_to_be_decided(cli):
    Path("right.tex").write_text(RIGHT + r"\input{gone}")
    out = " ".join(cli("check", "right.tex").out.split())
    assert "gone was not found" in out and "could not be read" in out and "All " not in out


def test_messages_give_the_printed_number_and_ids_stay(cli):
    Path("slip.tex").write_text(r"\numberwithin{equation}{section}\section{A}\section{B}" + SLIP)
    assert "1.1 and 1.2 are false in equation (2.1)" in cli("check", "slip.tex").out
    steps = json.loads(cli("check", "slip.tex", "--format", "json").out)["steps"]
    assert [(s["id"], s["group"], s["equation"]) for s in steps] == [
        ("1.1", "Eq. 2.1", "2.1"),
        ("1.2", "Eq. 2.1", "2.2"),
    ]


def test_the_output_is_the_same_for_any_jobs_and_with_any_cache(cli):
    for number in range(12):
        Path(f"more-{number}.tex").write_text(
            (SLIP if number % 3 else RIGHT).replace("b^2", f"b^{{1 + 1 + 0 * {number}}}")
        )
    settings = [["-j1", "--no-cache"], ["-j3", "--no-cache"], ["--cache-dir", ".kept"], ["--cache-dir", ".kept"]]
    assert len({cli("check", ".", "--format", "json", *flags) for flags in settings}) == 1


def test_a_recheck_starts_no_worker_yet_sees_edits_and_new_places(cli, monkeypatch):
    Path("paper.tex").write_text(RIGHT)
    assert cli("check", "paper.tex").status == 0
    Path("paper.tex").write_text(SLIP)
    assert cli("check", "paper.tex").status == 1
    Path("paper.tex").write_text("\n\n" + SLIP)
    with monkeypatch.context() as patch:
        patch.setattr("sys.executable", "/no/python")
        outcome = cli("check", "paper.tex", "--format", "json")
        assert cli("check", "paper.tex", "--no-cache").status == 2
    assert json.loads(outcome.out)["findings"][0]["repair"]["line"] == 4


def test_a_step_over_its_budget_says_so_and_is_not_remembered(cli):
    terms = [f"x^{{{n}}}" for n in range(200)]
    Path("heavy.tex").write_text(rf"\[ {' + '.join(terms)} = {' + '.join(reversed(terms))} \]")
    hurried = json.loads(cli("check", "heavy.tex", "--timeout", "0.0001", "--format", "json").out)["steps"]
    assert [(step["verdict"], step["reason"]) for step in hurried] == [("undecided", "timeout")]
    assert verdicts(cli("check", "heavy.tex", "--format", "json")) == [("heavy.tex", "proved")]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--jobs 0", "--jobs"),
        ("--jobs two", "--jobs"),
        ("--timeout nan", "--timeout"),
        ("--timeout -1", "--timeout"),
        ("--format xml", "--format"),
        ("--fix --diff", "--fix"),
        ("--fix --watch", "--watch"),
        ("--diff --format json", "--diff"),
        ("--step 1 --format sarif", "--step"),
        ("- --fix", "stdin"),
        ("--out right.tex", "right.tex"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(cli, flags, cause):
    status, out, err = cli("check", "slip.tex", *flags.split())
    assert (status, out) == (2, "")
    assert cause in err.splitlines()[-1]
