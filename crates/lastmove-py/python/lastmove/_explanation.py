"""The reasoning behind an answer."""

from . import _core


class Explanation:
    """An answer with its reasoning. `print` shows it as text, and Jupyter with its pictures."""

    def __init__(self, document: _core.Document) -> None:
        self._document = document

    def markdown(self) -> str:
        """The explanation as Markdown."""
        return self._document.markdown()

    def svg(self) -> str:
        """Its pictures as one SVG file."""
        return self._document.svg()

    def html(self) -> str:
        """A whole web page that needs no other file."""
        return self._document.page()

    def __str__(self) -> str:
        return self._document.text()

    def __repr__(self) -> str:
        return f"<Explanation {self._document.title()!r}>"

    def _repr_html_(self) -> str:
        return self._document.fragment()

    def _repr_svg_(self) -> str:
        return self.svg()
