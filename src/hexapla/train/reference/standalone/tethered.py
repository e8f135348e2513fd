"""Runs a module as `python -m` does, but exits when its standard input closes.

A job that is killed would otherwise leave Sockeye running, and writing into the checkpoints that
the next attempt resumes from. This file runs on Python 3.9, and never imports Hexapla.
"""

import os
import runpy
import sys
import threading


def exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=exit_with_parent, daemon=True).start()
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
