"""A measured figure beside its peer."""

from typing import Any

Row = dict[str, Any]


def row(name: str, ours: float, peer: float, peer_name: str, unit: str, goal: float | None) -> Row:
    """`goal` is the highest allowed ratio of `ours` to `peer`."""
    return {
        "name": name,
        "ours": ours,
        "peer": peer,
        "peer_name": peer_name,
        "unit": unit,
        "goal": goal,
    }


def as_markdown(row: Row) -> str:
    def figure(value: float) -> str:
        return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {row['unit']}"

    ratio, goal = row["ours"] / row["peer"], row["goal"]
    verdict = (
        "None" if goal is None else f"≤ {goal:.3g}, {'met' if ratio <= goal else '**missed**'}"
    )
    peer = f"{row['peer_name']}: {figure(row['peer'])}"
    return f"| {row['name']} | {figure(row['ours'])} | {peer} | {ratio:.3g} | {verdict} |"
