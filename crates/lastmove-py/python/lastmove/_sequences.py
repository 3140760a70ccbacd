"""Linear recurrences with integer coefficients."""

import operator
from typing import Any, NamedTuple, SupportsIndex

from . import _core
from ._explanation import Explanation
from ._types import Integers, Language

Modulus = SupportsIndex | None


class Recurrence:
    """A sequence given by a rule and the terms from `start_index` on.

    `rule` is written out, or lists the coefficients of a(n-1), a(n-2), ...; `constant` is added
    to it. A modulus is from 1 to 2**64 - 1. An index may be of any size, and before the start
    where the rule runs backwards.

    >>> Recurrence("h(n) = 2h(n-1) + 1", start=[0]).term(64) == 2**64 - 1
    True
    """

    def __init__(
        self,
        rule: Integers,
        start: Integers,
        *,
        constant: SupportsIndex = 0,
        start_index: SupportsIndex = 0,
    ) -> None:
        self._rule = _core.Rule(rule, constant)
        self._recurrence = _core.Recurrence(self._rule, start, start_index)
        self._start_index = operator.index(start_index)

    @property
    def rule(self) -> str:
        """The rule, written out."""
        return str(self._rule)

    @property
    def coefficients(self) -> list[int]:
        """The coefficients of a(n-1), a(n-2), ..."""
        return self._rule.coefficients()

    @property
    def start(self) -> list[int]:
        """The starting terms."""
        return self._recurrence.start()

    def term(self, n: SupportsIndex, mod: Modulus = None) -> int:
        """The term at index `n`. One too large for the memory limit raises `LimitError` at once."""
        return self._recurrence.term(n, mod)

    def terms(self, first: SupportsIndex, last: SupportsIndex, mod: Modulus = None) -> list[int]:
        """The terms from index `first` to `last`, both included."""
        return self._recurrence.terms(first, last, mod)

    def sum(self, first: SupportsIndex, last: SupportsIndex, mod: Modulus = None) -> int:
        """The sum of `terms(first, last)`, at the cost of two terms."""
        return self._recurrence.sum(first, last, mod)

    def explain(
        self, n: SupportsIndex, mod: Modulus = None, *, lang: Language = "en"
    ) -> Explanation:
        """The reasoning behind `term`."""
        return Explanation(self._recurrence.explain(n, mod, lang))

    def __repr__(self) -> str:
        index = f", start_index={self._start_index}" if self._start_index else ""
        return f"Recurrence({self.rule!r}, start={self.start}{index})"

    def __getstate__(self) -> dict[str, Any]:
        return {
            "rule": self.coefficients,
            "start": self.start,
            "constant": self._rule.constant(),
            "start_index": self._start_index,
        }

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        Recurrence.__init__(self, **arguments)


class Calls(NamedTuple):
    """The calls that a recursion makes. `memoised_calls` includes those that the memo answers."""

    total_calls: int
    base_hits: dict[int, int]
    memoised_calls: int


class Guess(NamedTuple):
    """The shortest rule that fits some terms.

    With no `spare_terms` beyond the `2 * order` that pin it down, it is no evidence of anything.
    `recurrence` is `None` if the terms do not pin it down or its coefficients are not whole.
    """

    order: int
    spare_terms: int
    recurrence: Recurrence | None


_FIBONACCI_RULE = _core.Rule(None, 0)
_FIBONACCI = _core.Recurrence(_FIBONACCI_RULE, (0, 1), 0)


def fib(n: SupportsIndex, mod: Modulus = None) -> int:
    """The Fibonacci number F(n), from F(0) = 0 and F(1) = 1, exact or modulo `mod`."""
    return _FIBONACCI.term(n, mod)


def calls(
    n: SupportsIndex, rule: Integers | None = None, *, start_index: int = 0, mod: Modulus = None
) -> Calls:
    """Counts the calls of a naive recursion, Fibonacci's unless `rule` is given.

    Each call written in the rule counts once. The base cases begin at `start_index`.

    >>> calls(40)
    Calls(total_calls=331160281, base_hits={0: 63245986, 1: 102334155}, memoised_calls=79)
    """
    return Calls._make(_rule(rule).calls(n, start_index, mod))


def explain_calls(
    n: SupportsIndex,
    rule: Integers | None = None,
    *,
    start_index: int = 0,
    mod: Modulus = None,
    lang: Language = "en",
) -> Explanation:
    """The reasoning behind `calls`, with the call tree."""
    return Explanation(_rule(rule).explain_calls(n, start_index, mod, lang))


def _rule(rule: Integers | None) -> _core.Rule:
    return _FIBONACCI_RULE if rule is None else _core.Rule(rule, 0)


def guess(terms: Integers, mod: Modulus = None) -> Guess:
    """Finds the shortest rule without a constant, over the integers or modulo a prime.

    >>> guess([0, 1, 2, 5, 12, 29]).recurrence
    Recurrence('a(n) = 2a(n-1) + a(n-2)', start=[0, 1])
    """
    order, spare_terms, found = _core.guess(terms, mod)
    return Guess(order, spare_terms, Recurrence(*found) if found else None)
