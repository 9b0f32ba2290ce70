"""Stopping an agent that has used up its time or its positions, even in an endless loop."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from types import FrameType
from typing import Any

HAS_THREADS = sys.platform != "emscripten"  # Python in a browser has none


class _Stop(BaseException):
    """Raised inside the agent. `except Exception` does not catch it."""

    def __del__(self) -> None:
        # A bare `except:` has just dropped it. Raise the next one on the line after that block.
        if Clock.running is not None and Clock.running.overrun:
            Clock.running.watch_lines(sys._getframe(1))


class Clock:
    """The limits on one move. Afterwards `overrun` says which one was passed, if any."""

    running: "Clock | None" = None

    def __init__(self, seconds: float, positions: int | None) -> None:
        self.seconds, self.budget = seconds, positions
        self.positions = 0
        self.overrun = ""

    def ask(self, agent: Callable[[Any], Any], position: Any) -> Any:
        """The agent's move. It means nothing if there was an overrun."""
        self._deadline, self._frame = time.monotonic() + self.seconds, sys._getframe()
        outer, tracer, move = Clock.running, sys.gettrace(), None
        finished = threading.Event()
        alarm = threading.Thread(target=self._sound, args=(finished, threading.get_ident()))
        with self._counting(type(position)):
            try:
                try:
                    Clock.running = self
                    if self.seconds < inf and HAS_THREADS:
                        alarm.start()
                    elif self.seconds < inf:
                        self.watch_lines(self._frame)
                    move = agent(position)
                finally:
                    Clock.running = outer
                    sys.settrace(tracer)
                    self._check_time()
                    if alarm.is_alive():
                        finished.set()
                        alarm.join()  # so that a late alarm goes off here, and nowhere else
            except _Stop:
                pass
        return move

    def _check_time(self) -> None:
        if not self.overrun and time.monotonic() > self._deadline:
            self.overrun = f"took more than {self.seconds:g} s for a move"

    def _sound(self, finished: threading.Event, thread: int) -> None:
        """Waits in a thread of its own, so that the agent runs at full speed."""
        while not finished.wait(min(self._deadline - time.monotonic(), threading.TIMEOUT_MAX)):
            self._check_time()
            if self.overrun and Clock.running is self:
                stop = ctypes.py_object(_Stop)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), stop)
                return

    def watch_lines(self, frame: FrameType | None) -> None:
        """Look at the clock before each line of the agent, which is slow but needs no thread."""
        sys.settrace(self._on_line)
        while frame is not None and frame is not self._frame:
            frame.f_trace, frame = self._on_line, frame.f_back

    def _on_line(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_globals is globals():
            return None
        if event == "line":
            self._check_time()
            if self.overrun:
                raise _Stop
        return self._on_line

    @contextmanager
    def _counting(self, game: Any) -> Iterator[None]:
        """Count in the class, so that the agent holds real positions, however it gets them."""
        play, inherited = game.play, "play" not in vars(game)

        def counted_play(*arguments: Any, **named: Any) -> Any:
            self.positions += 1
            if self.budget is not None and self.positions > self.budget:
                self.overrun = f"examined more than {self.budget:,} positions for a move"
                raise _Stop
            return play(*arguments, **named)

        game.play = counted_play
        try:
            yield
        finally:
            if inherited:
                del game.play
            else:
                game.play = play
