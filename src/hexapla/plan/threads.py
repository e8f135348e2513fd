"""How many threads each training gets, so that a grid finishes soonest."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hexapla.config.recipes import Recipe
from hexapla.train.fast.cost import cpu_minutes

# What threads cannot share in an update: Python's time, and a part of the arithmetic. With the
# cost of keeping threads in step, they give the quick recipe 1.7 times the speed on two.
_SERIAL_SECONDS, _SERIAL_SHARE, _SECONDS_PER_THREAD = 0.004, 0.11, 0.0005
# The forecasts are rough, so a split with more threads must beat one with fewer by this much.
_CLEARLY_SOONER = 0.97


class Work(NamedTuple):
    recipe: Recipe
    minutes: float
    """On one thread."""
    after: Sequence[str] = ()


def speed_up(recipe: Recipe, threads: int) -> float:
    # A small corpus has few pieces, so no thread is given for the sake of a wide output layer.
    changes = {"updates": 1, "epochs": None, "minutes": None, "sampled_softmax": 1024}
    one_update = recipe.model_copy(update=changes)
    idle = one_update.model_copy(update={"width": 0})
    arithmetic = 60 * (cpu_minutes(one_update, words=0) - cpu_minutes(idle, words=0))
    alone, shared = _SERIAL_SECONDS + arithmetic, arithmetic * (1 - _SERIAL_SHARE)
    return alone / (alone - shared + shared / threads + _SECONDS_PER_THREAD * (threads - 1))


def useful_threads(recipe: Recipe, most: int) -> int:
    """The most threads of which each still adds a tenth of a core's work."""
    threads = 1
    while threads < most and speed_up(recipe, threads + 1) > speed_up(recipe, threads) + 0.1:
        threads += 1
    return threads


def split_cores(work: Mapping[str, Work], cores: int) -> dict[str, int]:
    """Threads for each training, in the order to start them. `work` lists prerequisites first."""
    order = _longest_chain_first(work)
    recipes = {each.recipe for each in work.values()}
    useful = {recipe: useful_threads(recipe, cores) for recipe in recipes}
    speeds = {r: [speed_up(r, t + 1) for t in range(most)] for r, most in useful.items()}
    speed = {name: speeds[work[name].recipe] for name in order}
    best, soonest = {}, float("inf")
    for split in _splits(len(order), cores):
        threads = {name: min(t, len(speed[name])) for name, t in zip(order, split, strict=True)}
        minutes = {name: work[name].minutes / speed[name][t - 1] for name, t in threads.items()}
        if (end := _end(work, threads, minutes, cores)) < soonest * _CLEARLY_SOONER:
            best, soonest = threads, end
    return best


def _splits(count: int, cores: int) -> Iterator[list[int]]:
    """Equal shares, and those with wider ones for the last or first few. Fewest threads first."""
    for at_once in sorted({cores // threads for threads in range(1, cores + 1)}, reverse=True):
        share, odd = cores // at_once, count % at_once
        yield [share] * count
        if odd:
            yield [share] * (count - odd) + [cores // odd] * odd
    for share in sorted({cores // at_once for at_once in range(1, cores + 1)})[1:]:
        for few in range(1, min(count, cores // share + 1)):
            yield [share] * few + [1] * (count - few)


def _longest_chain_first(work: Mapping[str, Work]) -> list[str]:
    chain = {name: each.minutes for name, each in work.items()}
    for name in reversed(list(work)):
        for before in work[name].after:
            chain[before] = max(chain[before], work[before].minutes + chain[name])
    return sorted(work, key=lambda name: (-chain[name], name))


def _end(
    work: Mapping[str, Work], threads: Mapping[str, int], minutes: Mapping[str, float], cores: int
) -> float:
    """When the last training ends, if each starts in its turn once enough cores are free."""
    free_from, ends = [0.0] * cores, dict[str, float]()
    for name, count in threads.items():
        taken = [heapq.heappop(free_from) for _ in range(count)]
        ends[name] = max(*taken, *(ends[before] for before in work[name].after), 0) + minutes[name]
        for _ in taken:
            heapq.heappush(free_from, ends[name])
    return max(ends.values(), default=0)
