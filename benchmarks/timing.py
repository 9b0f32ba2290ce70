"""Timing rivals side by side."""

import time

COLUMNS = ("Work", "Ours", "Beside", "Theirs", "Ratio")
# getrusage would also count the memory of the process that started this one.
PEAK_MEGABYTES = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1000"


def seconds(*rivals, rounds=5):
    """The best time of each. They take turns, so that a busy moment hits all of them alike."""
    times = [[] for _ in rivals]
    for _ in range(rounds):
        for work, spent in zip(rivals, times, strict=True):
            start = time.perf_counter()
            work()
            spent.append(time.perf_counter() - start)
    return [min(spent) for spent in times]


def duration(time):
    return f"{time:,.1f} s" if time >= 1 else f"{time * 1000:.{int(time < 0.01)}f} ms"


def compared(work, ours, rival, theirs):
    ratio = theirs / ours
    return work, duration(ours), rival, duration(theirs), f"{ratio:,.{int(ratio < 10)}f}×"
