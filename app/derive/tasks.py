"""Lets hundreds of tasks, each written as a plain sequence of questions, share a few runs of a reference tool."""

from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import islice
from typing import TypeVar

Question = TypeVar("Question")
Answer = TypeVar("Answer")
Result = TypeVar("Result")


def run_together(
    ask: Callable[[list[Question]], list[Answer]], tasks: Iterable[Generator[Sequence[Question], list[Answer], Result]]
) -> list[Result]:
    """The tasks' results, in their order. A task yields questions, and is sent their answers."""
    waiting = dict(enumerate(tasks))
    answers: dict[int, list[Answer]] = {}
    results: dict[int, Result] = {}
    while waiting:
        asked = {}
        for number, task in list(waiting.items()):
            try:
                asked[number] = task.send(answers[number]) if number in answers else next(task)
            except StopIteration as finished:
                results[number] = finished.value
                del waiting[number]
        replies = iter(ask([question for questions in asked.values() for question in questions]))
        answers = {number: list(islice(replies, len(questions))) for number, questions in asked.items()}
    return [results[number] for number in sorted(results)]
