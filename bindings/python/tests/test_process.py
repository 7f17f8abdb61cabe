"""Ctrl-C, the GIL, forks, the command and the notebook."""

import multiprocessing
import signal
import subprocess
import sys
import time
from pathlib import Path

import hotdice
import nbclient
import nbformat
import pytest

COMMAND = Path(sys.executable).with_name("hotdice")
# Each of these takes minutes, so a test that ends has seen it stopped.
ENDLESS = [
    "hotdice.game('farkle', dice=8, set={'game.goal': 20000}, no_limit=True)",
    "hotdice.sweep('farkle', {'straight': range(50, 50_000_000, 50)})",
    "hotdice.check('farkle', lambda dice: time.sleep(1000))",
    "hotdice.check('farkle', ['sleep', '1000'], timeout=1000)",
    "hotdice.solve('farkle', dice=8, set={'game.goal': 20000}, no_limit=True)",
    "hotdice.grade('farkle', lambda situation: time.sleep(1000))",
    "hotdice.grade('farkle', ['sleep', '1000'], timeout=1000)",
    "hotdice.simulate('pig', player=[lambda situation: 0] * 2, games=10**7)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_other_threads_run_during_a_solve_and_ctrl_c_stops_it(call):
    code = f"""
import hotdice, os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(hotdice.score('pig', [4]).optimal)
"""
    assert subprocess.check_output([sys.executable, "-c", code], timeout=60) == b"4\n"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_ask_too():
    expected = [hotdice.turn("pig"), hotdice.turn("farkle")]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(hotdice.turn, ["pig", "farkle"]).get(timeout=60) == expected


def test_the_command_has_its_statuses_and_needs_no_rust():
    def run(*words):
        return subprocess.run([COMMAND, *words], capture_output=True, text=True, env={"PATH": ""})

    assert run("--version").stdout == f"hotdice {hotdice.__version__}\n"
    assert run("turn", "pig", "--format", "csv").stdout == hotdice.turn("pig").text("csv")
    Path("cases.csv").write_text("dice,score\n1,5\n")
    assert run("check", "pig", "--results", "cases.csv").returncode == 1
    refused = run("advise", "farkle", "1", "--seat", "2")
    assert (refused.returncode, "--scores" in refused.stderr) == (2, True)


def test_ctrl_c_stops_the_command():
    line = [COMMAND, "sweep", "farkle", "--vary", "straight=50..5000000:50", "--out", "grid"]
    as_in_a_terminal = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(line, preexec_fn=as_in_a_terminal) as process:
        try:
            while process.poll() is None and not Path("grid").exists():
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=30) == -signal.SIGINT
        finally:
            process.kill()


def test_the_notebook_runs_and_shows_tables_and_charts():
    folder = Path(__file__).parents[1] / "examples"
    notebook = nbformat.read(folder / "farkle.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute(cwd=folder)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [it for it in outputs if it.get("name") == "stderr"]
    pages = "".join(it.get("data", {}).get("text/html", "") for it in outputs)
    assert pages.count("<table") >= 5
    assert pages.count("<img") >= 3
