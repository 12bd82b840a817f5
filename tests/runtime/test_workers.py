import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
import runtime_chores as chores

from derivlint.runtime.pool import Workers
from derivlint.symbolic.model.runner import Failure
from derivlint.symbolic.model.verdict import Reason
from derivlint.symbolic.terms.term import Op, Term, symbol

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals")
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}


@pytest.fixture(scope="module")
def workers():
    with Workers(2, timeout=0.4, memory=200 << 20) as pool:
        yield pool


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_keep_the_order_of_the_tasks(jobs):
    with Workers(jobs) as pool:
        assert pool(chores.square, range(3000), "") == [n * n for n in range(3000)]


def test_work_starts_while_tasks_are_still_being_made(tmp_path):
    def tasks():
        while not (tmp_path / "begun").exists():
            yield tmp_path / "begun"
            time.sleep(0.02)

    with Workers(2) as pool:
        assert set(pool(Path.touch, tasks(), "")) == {None}


def test_one_job_does_not_work_while_tasks_are_being_made(tmp_path):
    def tasks():
        for _ in range(10):
            yield tmp_path / "begun"
            time.sleep(0.03)
        assert psutil.Process().children() == before

    before = psutil.Process().children()
    with Workers(1) as pool:
        assert pool(Path.touch, tasks(), "") == [None] * 10


def test_a_worker_that_dies_while_idle_costs_no_task():
    with Workers(1) as pool:
        [pid] = pool(chores.own_pid, [1], "")
        psutil.Process(pid).kill()
        wait_until(lambda: not is_running(pid))
        assert pool(chores.square, [3], "") == [9]


def test_no_tasks_start_no_process():
    before = psutil.Process().children()
    with Workers() as pool:
        assert pool(chores.square, [], "") == []
        assert psutil.Process().children() == before


def test_workers_live_across_calls_and_end_with_the_block():
    with Workers(1) as pool:
        pids = {*pool(chores.own_pid, [1], ""), *pool(chores.own_pid, [2], "")}
    assert len(pids) == 1
    assert not is_running(pids.pop())


def test_prepared_workers_are_the_ones_used():
    with Workers(1) as pool:
        pool.prepare(chores.__name__)
        wait_until(psutil.Process().children)
        waiting = [child.pid for child in psutil.Process().children()]
        assert pool(chores.own_pid, [1], "")[0] in waiting


def test_slow_tasks_spread_over_the_jobs_and_no_further():
    with Workers(2) as pool:
        assert len(set(pool(chores.own_pid, range(16), ""))) == 2


@pytest.mark.parametrize(
    ("how", "reason", "detail"),
    [
        ("loop", Reason.TIMEOUT, "time budget of 0.4 s"),
        ("loop in C", Reason.TIMEOUT, "time budget"),
        ("power", Reason.TIMEOUT, "time budget"),
        ("sleep", Reason.TIMEOUT, "time budget"),
        ("recurse", Reason.TIMEOUT, "nesting"),
        ("raise", Reason.INTERNAL_ERROR, "KeyError: 'lost' (in runtime_chores.misbehave)"),
        ("exit", Reason.INTERNAL_ERROR, "exit status 3"),
        ("segfault", Reason.INTERNAL_ERROR, "crashed"),
        ("unpicklable", Reason.INTERNAL_ERROR, "lambda"),
    ],
)
def test_a_bad_task_costs_only_itself(workers, how, reason, detail):
    tasks = ["fine"] * 40
    tasks[1] = how
    results = workers(chores.misbehave, tasks, "")
    failure = results.pop(1)
    assert results == ["fine"] * 39
    assert failure.reason is reason
    assert detail in failure.detail


@pytest.mark.parametrize("how", ["grab memory", "creep", "flint memory"])
def test_memory_is_budgeted(how):
    with Workers(1, timeout=30, memory=200 << 20) as pool:
        results = pool(chores.misbehave, [how, "fine"], "")
    assert results == [Failure(Reason.TIMEOUT, "the memory budget ran out"), "fine"]


def test_each_task_has_its_own_budget_and_may_be_given_several(workers):
    assert workers(chores.burn, [0.25] * 4, "") == ["done"] * 4
    assert isinstance(workers(chores.burn, [0.6], "")[0], Failure)
    assert workers(chores.burn, [0.6], "", budgets=4) == ["done"]


@posix_only
def test_a_task_that_gets_little_of_the_processor_is_not_stopped(workers):
    assert workers(chores.crawl, [4], "") == ["done"]


def test_budgets_hold_when_called_from_threads_that_come_and_go():
    with Workers(1, timeout=0.2) as pool:
        for _ in range(2):
            with ThreadPoolExecutor(1) as thread:
                results = thread.submit(pool, chores.misbehave, ["fine", "power", "fine"], "").result()
            assert results == ["fine", Failure(Reason.TIMEOUT, "the time budget of 0.2 s ran out"), "fine"]


def test_what_a_task_prints_goes_nowhere(workers, capfd):
    assert workers(chores.misbehave, ["print", "fine"], "") == ["print", "fine"]
    assert capfd.readouterr() == ("", "")


def test_a_task_too_deep_to_send_fails_alone(workers):
    deep = symbol("x")
    for _ in range(20_000):
        deep = -deep
    results = workers(chores.echo, [1, deep, *range(60)], "")
    assert results.pop(1).reason is Reason.TIMEOUT
    assert results == [1, *range(60)]


def test_terms_arrive_without_spans(workers):
    [term] = workers(chores.echo, [Term(Op.SYMBOL, data="x", span=(3, 4))], "")
    assert (term, term.span) == (symbol("x"), None)


def test_sets_are_walked_in_one_order_by_every_worker(workers):
    words = [f"word{n}" for n in range(50)]
    with Workers(1) as other:
        assert other(chores.set_order, [words], "") == workers(chores.set_order, [words], "")


def test_a_worker_that_cannot_start_is_an_error_not_a_verdict(monkeypatch):
    monkeypatch.setattr(sys, "path", [])
    with Workers(1) as pool, pytest.raises(OSError, match=r"could not start.*No module named"):
        pool(chores.square, [1], "")


def test_modules_in_the_working_folder_are_not_imported(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit('imported from the working folder')")
    monkeypatch.setattr(sys, "path", [os.path.abspath(folder) for folder in sys.path])
    monkeypatch.chdir(tmp_path)
    with Workers(1) as pool:
        assert pool(chores.square, [3], "") == [9]


@pytest.mark.parametrize("settings", [{"jobs": 0}, {"timeout": 0}, {"timeout": float("nan")}])
def test_senseless_settings_are_refused(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        Workers(**settings)


def test_an_unguarded_script_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import runtime_chores\n"
        "from derivlint.runtime.pool import Workers\n"
        "print('start')\n"
        "print(Workers(2)(runtime_chores.square, [2, 3], ''))\n"
    )
    done = subprocess.run([sys.executable, script], env=ENVIRONMENT, capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("start\n[4, 9]\n", "")


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_its_parent(tmp_path, name):
    code = (
        "import runtime_chores, signal, sys\n"
        "from derivlint.runtime.pool import Workers\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"with Workers(2, timeout={600 if sys.platform == 'linux' else 5}) as pool:\n"
        "    pool(runtime_chores.announce_and_hang, [sys.argv[1]] * 2, '')\n"
    )
    parent = subprocess.Popen([sys.executable, "-c", code, tmp_path], env=ENVIRONMENT, stderr=subprocess.DEVNULL)
    try:
        wait_until(lambda: len(os.listdir(tmp_path)) == 2)
        parent.send_signal(getattr(signal, name))
        parent.wait(30)
    finally:
        parent.kill()
    wait_until(lambda: not any(is_running(int(pid)) for pid in os.listdir(tmp_path)))


@posix_only
@pytest.mark.parametrize("terminal", [True, False])
def test_the_progress_bar_is_drawn_only_on_a_terminal(terminal):
    code = (
        "import runtime_chores\n"
        "from derivlint.runtime.pool import Workers\n"
        "from derivlint.runtime.progress import on_terminal\n"
        "with on_terminal() as bar, Workers(1, progress=bar) as pool:\n"
        "    pool(runtime_chores.own_pid, range(6), 'Counting')\n"
    )
    ours, theirs = os.openpty() if terminal else os.pipe()
    environment = ENVIRONMENT | {"TERM": "xterm"}
    child = subprocess.Popen([sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE, stderr=theirs)
    os.close(theirs)
    drawn = b""
    try:
        while chunk := os.read(ours, 4096):
            drawn += chunk
    except OSError:  # How Linux says that a terminal's other end has closed.
        pass
    os.close(ours)
    assert child.communicate(timeout=60)[0] == b""
    assert b"Counting" in drawn if terminal else drawn == b""
