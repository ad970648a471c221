"""Times whole processes."""
import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence, Union

Command = Sequence[Union[str, Path]]


@dataclass
class Cost:
    milliseconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.milliseconds:,.1f} ms, {self.megabytes:,.0f} MB"


def run_once(command: Command) -> Cost:
    words = [str(word) for word in command]
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(words[0], words, os.environ, file_actions=quiet), 0)
    elapsed = time.perf_counter() - start
    if status != 0:
        raise SystemExit(f"failed: {' '.join(words[:8])}")
    return Cost(elapsed * 1000, usage.ru_maxrss / 1024)


def race(commands: Sequence[Command], seconds: float) -> list[Cost]:
    """The least cost of each. They take turns, so that a busy spell slows them all."""
    costs: list[list[Cost]] = [[] for _ in commands]
    end = time.monotonic() + seconds
    while len(costs[0]) < 3 or time.monotonic() < end:
        for command, runs in zip(commands, costs):
            runs.append(run_once(command))
    return [Cost(min(run.milliseconds for run in runs), min(run.megabytes for run in runs))
            for runs in costs]
