"""The `gtlib` command."""

import argparse
import sys

from gtcourse import slides
from gtcourse.editions import commands as editions
from gtcourse.exams import commands as exams
from gtcourse.grading import commands as grading
from gtlib.errors import GameTreeError

PARTS = (editions, grading, exams, slides)
INSTRUCTOR_EXTRA = ("filelock", "jupyterlite_pyodide_kernel", "math_core", "nbclassic", "turbohtml")


def _with_values_attached(words: list[str], jupyter_options: list[str]) -> list[str]:
    """`--port 8899` as `--port=8899`, so that 8899 is not taken for a folder."""
    from jupyterlab.labapp import LabApp

    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined else ""
        is_option = last in jupyter_options and last.startswith("--") and "=" not in last
        if is_option and last[2:] not in LabApp.flags and not word.startswith("-"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _parsed(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="gtlib", description="The course on game-tree evaluation."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for part in PARTS:
        part.add_commands(commands)
    arguments, rest = parser.parse_known_args(words)
    if rest and not arguments.opens_jupyter:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments, rest = parser.parse_known_args(_with_values_attached(words, rest))
    arguments.jupyter_options = rest
    return arguments


def main(words: list[str] | None = None) -> int:
    arguments = _parsed(sys.argv[1:] if words is None else words)
    try:
        return arguments.run(arguments) or 0
    except (GameTreeError, OSError) as error:
        print(f"gtlib: {error}", file=sys.stderr)
    except ModuleNotFoundError as error:
        if error.name not in INSTRUCTOR_EXTRA:
            raise
        remedy = 'in the repository, run pip install -e ".[instructor]"'
        print(f"gtlib: this needs {error.name}; {remedy}.", file=sys.stderr)
    except KeyboardInterrupt:
        print("gtlib: interrupted. Run the same command to go on.", file=sys.stderr)
        return 130
    return 1
