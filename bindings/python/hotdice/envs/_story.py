"""The rendering of a match, which is in words."""

from __future__ import annotations

from .._errors import wrong_keyword
from .._match import Match

RENDER_MODES = ["ansi", "human"]


class Story:
    """Gives the whole of a match as text with `"ansi"`, and prints what is new with `"human"`."""

    def __init__(self, mode: str | None) -> None:
        if mode is not None and mode not in RENDER_MODES:
            raise wrong_keyword("render_mode", f'expected "ansi" or "human", and not {mode!r}')
        self._mode, self._printed = mode, 0
        self._match: Match | None = None

    def render(self, match: Match) -> str | None:
        """What an environment's `render` gives."""
        self.follow(match)
        return "".join(_lines(match)) if self._mode == "ansi" else None

    def follow(self, match: Match) -> None:
        """Prints any steps that a person who watches has not yet seen."""
        if self._mode == "human":
            lines, first = _lines(match), self._printed if match is self._match else 0
            print(*lines[first:], sep="", end="")
            self._match, self._printed = match, len(lines)


def _lines(match: Match) -> list[str]:
    return [f"Player {step.mover + 1} {step.words}.\n" for step in match.steps]
