"""The demo toolkit: everything that an article's Python needs to draw and narrate steps."""

from typing import Annotated

from .bars import Bars
from .chips import Queue
from .controls import Button, Cell, Choice, File, Slider, Switch, TextBox
from .demos import Demo, demo, shuffled
from .gestures import Click, Drag
from .inputs import InputError
from .marks import display
from .panels import Code, Legend, Readout, column, row
from .picture import Picture
from .program import Moment, Program
from .raster import Raster
from .recording import Run, Steps
from .table import Table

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
