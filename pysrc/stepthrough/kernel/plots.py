"""Matplotlib's backend here: figures are drawn by Agg, and `plt.show()` shows them in the cell."""

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from .showing import show_plots


class FigureManager(FigureManagerBase):
    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        show_plots()

    def show(self) -> None:
        """A single figure's turn comes at the end of the cell."""


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
