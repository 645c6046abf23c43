"""What `from stepthrough import ...` offers."""

from typing import Annotated

from .core.controls import Button, Cell, Choice, File, Slider, Switch, TextBox
from .core.gestures import Click, Drag
from .core.inputs import InputError
from .core.marks import display
from .core.recording import Run, Steps
from .demos import Demo, demo, shuffled
from .panels.bars import Bars
from .panels.code import Code
from .panels.figure import Figure
from .panels.legend import Legend
from .panels.picture import Picture
from .panels.queue import Queue
from .panels.raster import Raster
from .panels.readout import Readout
from .panels.rows import column, row
from .panels.table import Table
from .trace.program import Moment, Program

__all__ = [
    "Annotated",
    "Bars",
    "Button",
    "Cell",
    "Choice",
    "Click",
    "Code",
    "Demo",
    "Drag",
    "Figure",
    "File",
    "InputError",
    "Legend",
    "Moment",
    "Picture",
    "Program",
    "Queue",
    "Raster",
    "Readout",
    "Run",
    "Slider",
    "Steps",
    "Switch",
    "Table",
    "TextBox",
    "column",
    "demo",
    "display",
    "row",
    "shuffled",
]
