"""Weighted grids with walls and four or eight moves."""

from collections.abc import Callable, Iterable, Sequence
from operator import index
from typing import Self

from .errors import GridError, SearchError, UnknownVertexError, WallError
from .formats import MAX_SIDE, read_digits, read_movingai
from .heuristics import HEURISTICS, SQRT2
from .space import Estimate, Move, Moves, Space, bad_cost, is_cost

Cell = tuple[int, int]

# (row, column) steps in the order of trial: up, down, left, right, then the diagonals.
DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))

# These heuristics are the length of a walk on an empty grid with this cost of a diagonal.
_DIAGONAL_OF = {"manhattan": 2, "octile": SQRT2, "chebyshev": 1}


class Grid(Space[Cell]):
    """Rows of costs, with None for a wall. Cells are (row, column).

    A move costs what the entered cell costs, times `diagonal` if it is diagonal. With
    `diagonal=None` there are four moves. A diagonal needs both cells beside it open.

    >>> Grid([[1, 9, 1], [1, None, 1]]).neighbours((0, 0))
    [((1, 0), 1), ((0, 1), 9)]
    """

    def __init__(
        self, costs: Iterable[Iterable[float | None]], diagonal: float | None = None
    ) -> None:
        try:
            rows = [list(row) for row in costs]
        except TypeError:
            raise GridError("costs must be a list of rows, such as [[1, 9], [1, None]]") from None
        for number, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise GridError(
                    f"row {number} (counting from 0) has {len(row)} cells, but row 0 has "
                    f"{len(rows[0])}; all rows must be equally long"
                )
            for column, cost in enumerate(row):
                if cost is not None and not is_cost(cost):
                    raise bad_cost(f"the cost of cell {(number, column)}", cost)
        cells = [cost for row in rows for cost in row]
        self._shape(bytes(c is not None for c in cells), len(rows[0]) if rows else 0, diagonal)
        self._costs: Sequence[float] = [cost or 0 for cost in cells]
        distinct = {cost for cost in cells if cost is not None}
        self.cheapest = min(distinct, default=1)
        self.uniform = len(distinct) <= 1

    @classmethod
    def parse(cls, text: str, diagonal: float | None = None) -> Self:
        """Rows of digits 1 to 9, `.` for 1 and `#` for a wall, separated by any whitespace."""
        return cls(read_digits(text), diagonal)

    @classmethod
    def from_movingai(cls, text: str, max_side: int = MAX_SIDE) -> Self:
        """The text of a Moving AI `.map` file, with eight moves."""
        return cls.from_mask(*read_movingai(text, max_side))

    @classmethod
    def from_mask(cls, mask: bytes, columns: int, diagonal: float | None = SQRT2) -> Self:
        """One byte for each cell, row by row: 1 is open at cost 1, and 0 is a wall."""
        mask = bytes(mask)
        if stray := mask.translate(None, b"\0\1"):
            raise GridError(
                f"byte {mask.index(stray[0])} of the mask is {stray[0]}; "
                "it must be 1 for an open cell or 0 for a wall"
            )
        grid = cls.__new__(cls)
        grid._shape(mask, columns, diagonal)
        grid._costs, grid.cheapest, grid.uniform = mask, 1, True
        return grid

    def _shape(self, mask: bytes, columns: int, diagonal: float | None) -> None:
        if not mask or columns < 1:
            raise GridError("a grid needs at least one row and one column")
        if len(mask) % columns:
            raise GridError(f"{len(mask)} cells do not make whole rows of {columns}")
        if diagonal is not None and (
            isinstance(diagonal, bool) or not is_cost(diagonal) or not 1 <= diagonal <= 2
        ):
            raise GridError(
                f"diagonal is {diagonal!r}; it must be None for four moves, "
                "or a factor from 1 to 2 such as SQRT2"
            )
        self.size, self.rows, self.columns = len(mask), len(mask) // columns, columns
        self.diagonal = diagonal
        self._mask = mask
        self._moves: Moves | None = None

    def mask(self) -> bytes:
        """One byte for each cell, row by row: 1 if open, 0 if a wall."""
        return self._mask

    def cost(self, cell: Cell) -> float | None:
        """The cost of entering a cell; None for a wall."""
        number = self.number(cell)
        return self._costs[number] if self._mask[number] else None

    def number(self, vertex: Cell, role: str = "cell") -> int:
        try:
            row, column = map(index, vertex)
        except (TypeError, ValueError):
            raise UnknownVertexError(
                f"{role} {vertex!r} must be (row, column), two whole numbers"
            ) from None
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            raise UnknownVertexError(
                f"{role} {(row, column)} is outside the grid, whose cells run from (0, 0) "
                f"to {(self.rows - 1, self.columns - 1)}"
            )
        return row * self.columns + column

    def vertex(self, number: int) -> Cell:
        return divmod(number, self.columns)

    def endpoint(self, vertex: Cell, role: str) -> int:
        number = self.number(vertex, role)
        if not self._mask[number]:
            raise WallError(f"{role} {self.vertex(number)} is on a wall; choose an open cell")
        return number

    def moves(self) -> Moves:
        if self._moves is None:
            # by_exits[bits] lists the moves in the directions whose bits are set.
            by_exits: list[tuple[Move, ...]] = [()]
            for move in self.steps(self.cheapest if self.uniform else 1):
                by_exits += [(*moves, move) for moves in by_exits]
            shared = [by_exits[bits] for bits in self.exits()]
            self._moves = shared if self.uniform else _Terrain(shared, self._costs)
        return self._moves

    def steps(self, cost: float) -> list[Move]:
        """The move in each of the four or eight directions into a cell of this cost."""
        lengths = [1] * 4 + ([self.diagonal] * 4 if self.diagonal else [])
        return [
            (down * self.columns + across, length * cost)
            for (down, across), length in zip(DIRECTIONS, lengths, strict=False)
        ]

    def exits(self) -> bytes:
        """For each cell a byte whose bit i is set if DIRECTIONS[i] is a legal move from it."""
        # The grid as one integer, a byte to a cell: a shift moves every cell at once.
        cell, row = 8, 8 * self.columns
        is_open = int.from_bytes(self._mask, "little")
        not_last = int.from_bytes((b"\1" * (self.columns - 1) + b"\0") * self.rows, "little")
        down = is_open & is_open >> row
        right = is_open & is_open >> cell & not_last
        legal = [down << row, down, right << cell, right]
        if self.diagonal:
            square = right & right >> row  # the top left of four open cells
            legal += [square << row + cell, square << row, square << cell, square]
        return sum(cells << bit for bit, cells in enumerate(legal)).to_bytes(self.size, "little")

    def estimator(
        self, heuristic: Callable[[Cell], float] | str | None, goal: int, weight: float
    ) -> Estimate | None:
        if heuristic is None:
            return self._walk(goal, self.diagonal or 2, weight * min(1, self.cheapest))
        # The function manhattan, which takes two cells, stands for its name.
        names = {id(function): name for name, function in HEURISTICS.items()}
        heuristic = names.get(id(heuristic), heuristic)
        if not isinstance(heuristic, str):
            return super().estimator(heuristic, goal, weight)
        if heuristic not in HEURISTICS:
            raise SearchError(f"heuristic {heuristic!r} is not one of {', '.join(HEURISTICS)}")
        if heuristic in _DIAGONAL_OF:
            return self._walk(goal, _DIAGONAL_OF[heuristic], weight)
        if heuristic == "zero":
            return None
        distance, target = HEURISTICS[heuristic], self.vertex(goal)
        return lambda number: weight * distance(self.vertex(number), target)

    def _walk(self, goal: int, diagonal: float, weight: float) -> Estimate:
        """The length of the walk to `goal` if the grid were empty, times `weight`."""
        columns, extra = self.columns, diagonal - 1
        goal_row, goal_column = self.vertex(goal)

        def estimate(number: int) -> float:
            down, across = abs(number // columns - goal_row), abs(number % columns - goal_column)
            return weight * (down + extra * across if down > across else across + extra * down)

        return estimate


class _Terrain:
    """Moves priced on demand by the cell that they enter."""

    def __init__(self, lengths: list[tuple[Move, ...]], costs: Sequence[float]) -> None:
        self._lengths, self._costs = lengths, costs

    def __getitem__(self, number: int) -> list[Move]:
        costs = self._costs
        return [(step, length * costs[number + step]) for step, length in self._lengths[number]]
