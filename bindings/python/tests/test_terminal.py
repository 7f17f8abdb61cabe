"""Progress on a terminal, which only a test with a pseudo-terminal can see."""

import os
import pty
import select
import subprocess
import sys
import termios

import pytest
from test_same_json import COMMAND


def shown(arguments, wanted):
    """What a program writes to a terminal, up to some words. It is stopped there."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 120))
    environment = {**os.environ, "TERM": "xterm"}
    text = ""
    with subprocess.Popen(arguments, stdout=theirs, stderr=theirs, env=environment) as command:
        while wanted not in text:
            has_ended = command.poll() is not None
            if select.select([ours], [], [], 1)[0]:
                text += os.read(ours, 4096).decode()
            elif has_ended:
                break
        command.kill()
    os.close(ours)
    os.close(theirs)
    return text


def on_one_thread(line):
    return [COMMAND, *line.split(), "--threads", "1"]


@pytest.mark.parametrize("line", ["turn farkle --dice 14", "game farkle --dice 8"])
def test_long_work_shows_the_time_so_far(line):
    assert "s so far" in shown(on_one_thread(line), "s so far")


def test_a_long_job_says_what_would_shrink_it():
    arguments = on_one_thread("simulate farkle --players 2 --games 100000000")
    text = shown(arguments, "would shrink it")
    assert "left in this step" in text
    assert "fewer --games" in text


@pytest.mark.parametrize(("stream", "is_shown"), [("sys.stderr", True), ("io.StringIO()", False)])
def test_python_shows_progress_unless_stderr_is_replaced(stream, is_shown):
    program = f"""
import contextlib, hotdice, io, sys
with contextlib.redirect_stderr({stream}):
    hotdice.simulate("farkle", players=2, games=1_000_000, threads=1)
print("over")
"""
    text = shown([sys.executable, "-c", program], "over")
    assert "over" in text
    assert ("%, " in text) == is_shown
