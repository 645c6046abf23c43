"""Best-first search on grids and graphs, flat out or one expansion at a time."""

from .errors import CostError, GridError, SearchError, UnknownVertexError, WallError
from .generate import RandomGraph, random_graph
from .graph import Graph
from .grid import Cell, Grid
from .heuristics import HEURISTICS, SQRT2, chebyshev, euclidean, manhattan, octile, zero
from .jump import jump_point_search
from .results import Entry, Expansion, Found, Improvement, Trace
from .search import Search, astar, dijkstra, distances
from .space import Space

__all__ = [
    "HEURISTICS",
    "SQRT2",
    "Cell",
    "CostError",
    "Entry",
    "Expansion",
    "Found",
    "Graph",
    "Grid",
    "GridError",
    "Improvement",
    "RandomGraph",
    "Search",
    "SearchError",
    "Space",
    "Trace",
    "UnknownVertexError",
    "WallError",
    "astar",
    "chebyshev",
    "dijkstra",
    "distances",
    "euclidean",
    "jump_point_search",
    "manhattan",
    "octile",
    "random_graph",
    "zero",
]
