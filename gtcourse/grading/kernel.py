"""The program inside the sandbox. It answers the requests of running.py, a line of JSON each.

First it runs the student's cells. Each call of `check` forks a snapshot, which waits. Only when
the last cell has run do tests arrive, and each is tried in a throw-away fork of a snapshot.
What a cell prints or displays never leaves this process.
"""

import gc
import json
import math
import mmap
import os
import resource
import shutil
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn, TextIO

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from gtcourse.homework.judging import judge, passes_wrong
from gtlib.course import checks
from gtlib.course.checks import budgets

Message = dict[str, Any]
MAX_SNAPSHOTS = 60
MAX_FILE_BYTES = 100_000_000
MAX_MESSAGE_CHARACTERS = 3000
GRACE_SECONDS = 2  # between the interrupt and the kill, for code that cannot be interrupted
WAITING_FACTOR = 6  # limits count processor time, so that a busy computer gives the same marks


class Shell(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """So that %matplotlib works."""

    def ask_exit(self) -> None:
        """So that exit() does not end the notebook."""

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        """No one would read it, and it would keep a failed cell's memory."""


def _clipped(text: object) -> str:
    return str(text)[:MAX_MESSAGE_CHARACTERS]


def _has_room(size: int) -> bool:
    try:
        mmap.mmap(-1, size).close()
    except (OSError, MemoryError):
        return False
    return True


def _limit_processor(seconds: int | None) -> None:
    """Past this many seconds in all, the system kills this process."""
    _, most = resource.getrlimit(resource.RLIMIT_CPU)
    with suppress(ValueError):  # the system's own limit is lower
        resource.setrlimit(resource.RLIMIT_CPU, (most if seconds is None else seconds, most))


def _forked(work: Callable[[], None]) -> int:
    """The child never returns into the cell that made it."""
    child = os.fork()
    if child == 0:
        try:
            work()
        finally:
            os._exit(0)
    return child


class Kernel:
    def __init__(self, replies: TextIO, seconds: int, memory: int) -> None:
        self.replies, self.seconds, self.memory = replies, seconds, memory
        self.shell: Any = Shell.instance(config=Config(HistoryManager={"enabled": False}))
        self.snapshots: list[TextIO] = []
        self.checked: list[list[str]] = []  # the problems that each snapshot was taken for
        self.is_interrupted = self.is_own_check = False
        checks.check = checks.summary = self.check  # type: ignore[assignment]

    def reply(self, **message: Any) -> None:
        print(json.dumps(message), file=self.replies, flush=True)

    def check(self, *problems: object, **named: object) -> None:
        """Stands in for `check` and `summary`."""
        if self.is_own_check or len(self.snapshots) < MAX_SNAPSHOTS:
            self.snapshot([str(problem) for problem in (*problems, *named.values())])

    def snapshot(self, problems: list[str]) -> None:
        reading, writing = os.pipe()

        def wait_for_tests() -> None:
            os.close(writing)
            _limit_processor(None)
            for line in os.fdopen(reading):
                self.judge_in_a_fork(json.loads(line))

        _forked(wait_for_tests)
        os.close(reading)
        self.snapshots.append(os.fdopen(writing, "w"))
        self.checked.append(problems)

    def judge_in_a_fork(self, request: Message) -> None:
        _, status = os.waitpid(_forked(lambda: self.judge(request)), 0)
        timers = (signal.SIGPROF, signal.SIGALRM)
        self.reply(done=True, slow=os.WIFSIGNALED(status) and os.WTERMSIG(status) in timers)

    def judge(self, request: Message) -> None:
        """A part that takes too long kills this fork, so no `except` can keep it going."""
        tests, variables, earned = request["tests"], self.shell.user_ns, False
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        budgets.restart_timer = lambda: self.set_timers(request["limit"])
        self.reply(student=_clipped(checks.student_of(variables)))
        for part in request["parts"]:
            self.set_timers(request["limit"])
            try:
                (result,) = judge(tests, variables, only=part)
            except MemoryError:
                self.reply(part=part, exhausted=True)
            else:
                earned |= bool(result["points"])
                self.reply(part=part, status=result["status"], message=_clipped(result["message"]))
        self.set_timers(self.seconds)
        if earned and passes_wrong(tests, variables):
            self.reply(tampered=True)

    def set_timers(self, seconds: float) -> None:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, WAITING_FACTOR * seconds)

    def interrupt(self, number: int, frame: FrameType | None) -> NoReturn:
        self.is_interrupted = True
        raise KeyboardInterrupt

    @contextmanager
    def time_limit(self) -> Iterator[None]:
        """As if the student pressed the stop button, so what the cell has defined stays."""
        self.is_interrupted = False
        _limit_processor(math.ceil(time.process_time()) + self.seconds + GRACE_SECONDS)
        signal.signal(signal.SIGPROF, self.interrupt)
        signal.signal(signal.SIGALRM, self.interrupt)
        self.set_timers(self.seconds)
        with suppress(KeyboardInterrupt):
            yield
        self.set_timers(0)
        _limit_processor(None)

    def run(self, code: str) -> Message:
        error, process = None, os.getpid()
        with self.time_limit():
            result = self.shell.run_cell(code, store_history=True)
            error = result.error_before_exec or result.error_in_exec
        if os.getpid() != process:
            os._exit(0)  # the cell forked, and only one of us may answer
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # as a notebook does after each cell
        if self.is_interrupted:
            return {"slow": True}
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
            gc.collect()
            return {"exhausted": True, "fatal": not _has_room(self.memory // 4)}
        if error is None:
            return {}
        # From Python 3.13, an unclosed bracket raises a private kind of SyntaxError.
        name = type(error).__name__.replace("_IncompleteInputError", "SyntaxError")
        return {"error": _clipped(f"{name}: {error}".removesuffix(": "))}

    def serve(self, requests: TextIO) -> None:
        for line in requests:
            request = json.loads(line)
            if "cell" not in request:
                break
            self.is_own_check = request["is_check"]
            self.reply(**self.run(request["cell"]))
        self.snapshot(request["problems"])
        self.reply(snapshots=self.checked)
        for line in requests:
            print(line, end="", file=self.snapshots[json.loads(line)["snapshot"]], flush=True)


def main(seconds: int, memory: int) -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
    with suppress(ValueError, OSError):  # the reply tells whether it holds
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    shutil.copytree(Path(__file__).parents[2] / "fonts", os.environ["MPLCONFIGDIR"])
    kernel = Kernel(replies, seconds, memory)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    gc.freeze()  # or each fork would copy the pages that the collector looks through
    kernel.reply(capped=not _has_room(memory))
    kernel.serve(requests)
    os._exit(0)
