"""Made-up inputs of any size: ordinary ones, and those that would make an algorithm quadratic."""
import random
from typing import Callable, Iterator

Lines = Iterator[str]
LOOP_COLUMNS = ["Loop id", "Source Location", "Source Function", "Level",
                "Exclusive Coverage run_0 (%)", "Inclusive Coverage run_0 (%)",
                "Exclusive Time w.r.t. Wall Time run_0 (s)", "Vectorization Ratio (%)",
                "Vector Length Use (%)", "Speedup If Fully Vectorized"]


def shares(count: int) -> Iterator[tuple[int, float]]:
    """Ranks from 1, with percentages that fall off as in a real profile and sum to 100."""
    scale = 100 / sum(1 / rank for rank in range(1, count + 1))
    return ((rank, scale / rank) for rank in range(1, count + 1))


def loop_rows(count: int, per_function: int) -> Iterator[list[str]]:
    """Pairs of an inner loop and the loop around it."""
    chance = random.Random(count)
    inner = 0.0
    for rank, share in shares(count):
        is_inner = rank % 2 == 1
        function = f"kernel_{(rank - 1) // per_function}"
        line = 10 * ((rank + 1) // 2)
        inclusive = share if is_inner else share + inner
        inner = share
        yield [str(rank), f"app - {function}.f90:{line + is_inner}-{line + 8 - is_inner}", function,
               "Innermost" if is_inner else "Outermost", f"{share:.5f}", f"{inclusive:.5f}",
               f"{share * 40:.4f}", f"{chance.uniform(0, 100):.2f}",
               f"{chance.uniform(6, 100):.2f}", f"{chance.uniform(1, 8):.2f}"]


def loops(count: int, per_function: int = 20) -> Lines:
    yield "\t".join(LOOP_COLUMNS)
    yield from map("\t".join, loop_rows(count, per_function))


def one_function(count: int) -> Lines:
    return loops(count, per_function=count)


def page(count: int) -> Lines:
    yield "<html><head><title>OV - app - Loops</title></head><body><table>"
    yield "<tr><th>" + "</th><th>".join(LOOP_COLUMNS) + "</th></tr>"
    for row in loop_rows(count, 20):
        yield "<tr><td>" + "</td><td>".join(row) + "</td></tr>"
    yield "</table></body></html>"


def named(count: int, name: Callable[[int], str]) -> Lines:
    yield "Name\tTime (s)"
    yield from (f"{name(rank)}\t{share:.6f}" for rank, share in shares(count))


def clones(count: int) -> Lines:
    return named(count, lambda rank: f"solve<{rank}>(double*)")


def long_names(count: int) -> Lines:
    return named(count, lambda rank: f"step_{rank}_" + "abcdefghi_" * 1000)


def builds(count: int, functions: int = 100) -> Lines:
    chance = random.Random(count)
    yield "Name\t" + "\t".join(f"build_{i} (s)" for i in range(count))
    for rank, share in shares(functions):
        times = (f"{share * chance.uniform(0.7, 1.4):.5f}" for _ in range(count))
        yield f"kernel_{rank}\t" + "\t".join(times)


def compared_functions(count: int) -> Lines:
    return builds(4, functions=count)


def deep_stacks(depth: int) -> Lines:
    for leaf in range(500):
        yield ";".join(f"frame_{(leaf + level) % depth}" for level in range(depth)) + f" {leaf + 1}"


def perf(count: int) -> Lines:
    yield "# Samples: 9M of event 'cycles'\n# Event count (approx.): 9000000000000\n#"
    yield "# Overhead  Command  Shared Object  Symbol\n# ........  .......  .............  ......\n#"
    for rank, share in shares(count):
        yield f"{share:9.2f}%  app      app            [.] kernel_{rank}"


def gprof(count: int) -> Lines:
    yield "Flat profile:\n\nEach sample counts as 0.01 seconds."
    yield "  %   cumulative   self              self     total"
    yield " time   seconds   seconds    calls  ms/call  ms/call  name"
    total = 0.0
    for rank, share in shares(count):
        seconds = round(share * 400, 2)
        total += seconds
        yield f"{share:6.2f} {total:9.2f} {seconds:8.2f}      100     1.00     1.00  kernel_{rank}"


def advisor(count: int) -> Lines:
    yield '"ID","Function Call Sites and Loops","Self Time","Total Time","Type","Module"'
    for rank, share in shares(count):
        yield (f'"{rank}","[loop in kernel_{rank // 20} at k.f90:{rank}]","{share:.6f}s",'
               f'"{share:.6f}s","Scalar","app"')
