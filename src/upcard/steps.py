"""Long work goes in steps, so that its caller can show progress, take turns, or drop it."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeAlias, TypeVar, cast

T = TypeVar("T")

Steps: TypeAlias = Generator[float, None, T]
"""Yields the share that is done before each step, and returns the result."""


def finish(steps: Steps[T], progress: Callable[[float], None] | None = None) -> T:
    """Do all the steps now: `finish(index_steps(rules, system), print)`."""
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            return cast(T, end.value)
        if progress:
            progress(done)


def noting(steps: Steps[T], progress: Callable[[float], None]) -> Steps[T]:
    """The same steps, each of which is also told to `progress`."""
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            return cast(T, end.value)
        progress(done)
        yield done


def in_parts(parts: Sequence[Steps[T]]) -> Steps[list[T]]:
    """One job after another, each an equal share of the whole."""
    results: list[T] = []
    for steps in parts:
        try:
            while True:
                yield (len(results) + next(steps)) / len(parts)
        except StopIteration as end:
            results.append(end.value)
    return results


def at_once(result: T) -> Steps[T]:
    """For work that is too quick to take any steps."""
    yield from ()
    return result
