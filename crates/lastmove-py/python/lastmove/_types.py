"""The types of arguments."""

from collections.abc import Iterable
from typing import Literal, SupportsIndex

# Python or NumPy integers in any iterable, or a list written as text.
Integers = Iterable[SupportsIndex] | str
Heaps = SupportsIndex | Integers
Language = Literal["en", "ko"]
Values = Literal["outcome", "grundy"]
