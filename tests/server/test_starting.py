"""The real command, up to the moment when it listens."""

import subprocess
import sys

SERVE = """
import asyncio, os, signal, sys
from engine.hub import Hub
from engine.presentation.words import language
from server.cli import main

compiled, compile_catalogue = [], language._compile
language._compile = lambda path: compiled.append(path.name) or compile_catalogue(path)

async def never_done(hub):
    print(*sorted(compiled), flush=True)
    os.kill(os.getpid(), signal.SIGTERM)
    await asyncio.Event().wait()

Hub.restore = never_done
sys.exit(main(["serve", "--host", "127.0.0.1", "--port", "0", "--data-dir", sys.argv[1]]))
"""


def test_the_languages_are_read_first_and_sigterm_is_obeyed_while_tables_come_back(tmp_path):
    command = [sys.executable, "-c", SERVE, str(tmp_path / "data")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "en it\n", "")


def test_sigterm_is_obeyed_during_the_imports(tmp_path):
    program = """
import os, signal, sys
from server.cli import main
def hook(event, args):
    if event == "import" and args[0] == "server.serve":
        os.kill(os.getpid(), signal.SIGTERM)
sys.addaudithook(hook)
sys.exit(main(["serve", "--host", "127.0.0.1", "--port", "0", "--data-dir", sys.argv[1]]))
"""
    command = [sys.executable, "-c", program, str(tmp_path / "data")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
