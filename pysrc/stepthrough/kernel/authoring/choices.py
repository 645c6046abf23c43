"""The end of a message about a wrong name."""

from difflib import get_close_matches


def choices(typed: str, allowed: list[str], kind: str) -> str:
    guess = "".join(f"Did you mean {name}? " for name in get_close_matches(typed, allowed, n=1))
    return f"{guess}The {kind} are: {', '.join(allowed)}." if allowed else f"There are no {kind}."
