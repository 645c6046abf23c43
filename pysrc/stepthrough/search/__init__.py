"""Ready-made views of a graph search, and the built-in demos made from them."""

from .graph_demo import graph
from .graph_view import GraphView, MapView
from .grid_demo import grid
from .grid_view import GridView
from .race_demo import race, race_steps
from .terrain import edit_terrain

__all__ = [
    "GraphView",
    "GridView",
    "MapView",
    "edit_terrain",
    "graph",
    "grid",
    "race",
    "race_steps",
]
