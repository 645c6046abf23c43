"""The modules of packages that an article's code is sure to import.

They are loaded as the article is opened. Otherwise each run of a cell that starts with
`import numpy` would pay for that again.
"""

from collections.abc import Collection, Iterable

from stepthrough.kernel.protocol import Source


def preloads(sources: Iterable[Source], modules: Collection[str]) -> list[str]:
    """`modules` are the full names of all that the packages hold."""
    sources = list(sources)
    statements = [statement for source in sources for statement in source["statements"]]
    found = set()
    for wanted in (each for statement in statements for each in statement["imports"]):
        if not (wanted["level"] or wanted["optional"]):
            module = wanted["module"]
            found |= {module, *(f"{module}.{member}" for member in wanted["members"])}
    # NumPy and others load a submodule when it is first named, as in `np.random`.
    aliases = {new: old for source in sources for new, old in source["aliases"].items()}
    imported = set(found)
    for first, *attributes in (chain for statement in statements for chain in statement["uses"]):
        if attributes and (owner := aliases.get(first, first)) in imported:
            found.add(f"{owner}.{attributes[0]}")
    return sorted(name for name in found if name in modules)
