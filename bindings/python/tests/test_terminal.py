"""The command on a terminal, which only a test with a pseudo-terminal can see."""

import os
import pty
import select
import subprocess
import termios

import pytest
from test_same_json import COMMAND


def shown(line, wanted):
    """What the command writes to a terminal, up to some words. It is stopped there."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 120))
    environment = {**os.environ, "TERM": "xterm"}
    arguments = [COMMAND, *line.split(), "--threads", "1"]
    text = ""
    with subprocess.Popen(arguments, stdout=theirs, stderr=theirs, env=environment) as command:
        while wanted not in text and command.poll() is None:
            if select.select([ours], [], [], 1)[0]:
                text += os.read(ours, 4096).decode()
        command.kill()
    os.close(ours)
    os.close(theirs)
    return text


@pytest.mark.parametrize("line", ["turn farkle --dice 14", "game farkle --dice 8"])
def test_long_work_shows_the_time_so_far(line):
    assert "s so far" in shown(line, "s so far")


def test_a_long_job_says_what_would_shrink_it():
    text = shown("simulate farkle --players 2 --games 100000000", "would shrink it")
    assert "left in this step" in text
    assert "fewer --games" in text
