"""What can only be seen from outside the process: imports, pipes, signals and `--watch`."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from cli_samples import RIGHT, SLIP

from derivlint import __version__

COMMAND = [sys.executable, "-m", "derivlint"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("slip.tex").write_text(SLIP)


@contextmanager
def started(*arguments):
    process = subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background has inherited "ignore Ctrl-C".
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def test_version_help_and_a_bare_call(cli):
    assert cli("--version") == (0, f"derivlint {__version__}\n", "")
    assert all(command in cli("--help").out for command in ("audit", "check", "rate", "generate"))
    for wrong in ([], ["nonsense"], ["check", "--nonsense"]):
        status, out, err = cli(*wrong)
        assert (status, out) == (2, "")
        assert err.startswith("usage: derivlint")


@pytest.mark.parametrize(
    ("arguments", "unloaded"),
    [
        *((f"{command} --help", "sympy flint numpy rich") for command in ("", "audit", "check")),
        *((f"{command} --help", "sympy flint") for command in ("rate", "generate")),
        ("--version", "sympy flint numpy rich"),
        ("check slip.tex --format json", "sympy numpy rich jinja2 matplotlib z3"),
    ],
)
def test_heavy_libraries_are_loaded_only_when_needed(arguments, unloaded):
    code = "import sys, derivlint.cli as cli; assert cli.main() < 2; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", code, *arguments.split()], capture_output=True, text=True, check=True)
    assert set(done.stderr.split()) & set(unloaded.split()) == set()


def test_a_bug_gives_one_line_and_no_traceback(cli, monkeypatch):
    monkeypatch.setattr("derivlint.report.json.render", lambda audit: {}["\x1b[2J"])
    status, _, err = cli("check", "slip.tex", "--format", "json")
    assert (status, err.count("\n")) == (2, 1)
    assert "internal error" in err


def test_escape_codes_in_a_file_name_are_inert(cli):
    assert "\x1b" not in cli("check", "\x1b[2J.tex").err


@posix_only
@pytest.mark.parametrize("format", ["text", "json"])
def test_a_closed_pipe_ends_quietly_and_costs_no_report(format):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "check", "slip.tex", "--format", format, "--out", "out"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"Wrote out/report.html and out/report.tex\n")


@posix_only
def test_with_stdout_closed_the_status_still_tells():
    done = subprocess.run([*COMMAND, "check", "slip.tex"], stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "check", "slip.tex"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "derivlint: error: No space left on device\n")


@pytest.mark.parametrize("format", ["text", "json"])
def test_an_ascii_terminal_gets_the_result(format):
    Path("θ.tex").write_text(SLIP.replace("+ b", "+ θ").replace("- b", "- θ").replace("ab", "aθ"), encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "check", "θ.tex", "--format", format], capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (1, b"")


@posix_only
def test_ctrl_c_leaves_no_workers_reports_or_traceback():
    Path("long.tex").write_text("".join(rf"\[ (x + {n})^2 = x^2 + {n}x + {n * n} \]" for n in range(3, 2000)))
    with started("check", "long.tex", "--out", "out", "--no-cache") as process:
        while not (workers := psutil.Process(process.pid).children()):
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert "the run was interrupted" in out and not err
    assert process.returncode == 130
    assert not any(worker.is_running() for worker in workers)
    assert not Path("out").exists()


def test_no_python_file_beside_a_paper_is_run():
    for name in ("sitecustomize", "z3", "rich", "psutil"):
        Path(f"{name}.py").write_text("open('ran', 'w')")
    done = subprocess.run([*COMMAND, "check", ".", "--no-cache"], capture_output=True)
    assert (done.returncode, Path("ran").exists()) == (1, False)


@posix_only
def test_watch_follows_included_new_and_missing_files():
    Path("paper").mkdir()
    Path("main.tex").write_text(r"\input{slip}")
    Path("paper/first.tex").write_text(RIGHT)
    with started("check", "main.tex", "paper", "--watch", "--format", "json") as process:
        lines = queue.SimpleQueue()
        threading.Thread(target=lambda: [lines.put(line) for line in process.stdout], daemon=True).start()

        def next_verdicts():
            text = "".join(iter(lambda: lines.get(timeout=60), "}\n")) + "}"
            next(line for line in process.stderr if "Watching" in line)
            return [step["verdict"] for step in json.loads(text)["steps"]]

        assert next_verdicts() == ["refuted"] * 2 + ["proved"] * 2
        Path("slip.tex").write_text(RIGHT)
        assert next_verdicts() == ["proved"] * 4
        Path("paper/second.tex").write_text(SLIP)
        assert next_verdicts() == ["proved"] * 4 + ["refuted"] * 2
        Path("main.tex").write_text(r"\input{slip}\input{later/part}")
        assert len(next_verdicts()) == 6
        Path("made").mkdir()
        Path("made/part.tex").write_text(RIGHT)
        Path("made").rename("later")
        assert next_verdicts() == ["proved"] * 6 + ["refuted"] * 2
        Path("main.tex").unlink()
        assert next_verdicts() == ["proved"] * 2 + ["refuted"] * 2
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
