"""The Matplotlib hook, against the real library in this Python."""

import base64
import io
import re

import matplotlib
import matplotlib.pyplot as plt
import pytest

from stepthrough import Figure, demo
from stepthrough.kernel.cells import run_cell
from stepthrough.kernel.output import sending
from stepthrough.kernel.showing import PLOT_BACKEND


@pytest.fixture(autouse=True)
def backend():
    matplotlib.use(PLOT_BACKEND)
    yield
    assert not plt.get_fignums()


def shown(source):
    """Text as it is, and each image by its description."""
    outputs = []
    cell = {"id": "c", "source": source, "inputs": [], "seed": "", "may_fail": False}
    with sending(outputs.append):
        run_cell(cell, {"plt": plt})
    return [re.sub(r'.*alt="(.*?)".*', r"[\1]", output["markup"]) for output in outputs]


def test_figures_show_in_order_and_once():
    source = "plt.title('A <b>')\nprint(1)\nplt.show()\nprint(2)\nplt.title('B');"
    assert shown(source) == ["1\n", "[A &lt;b&gt;]", "2\n", "[B]"]
    assert shown("figure, _ = plt.subplots()\nfigure") == ["[Figure]"]
    assert shown("plt.figure().show()\nplt.figure().suptitle('Two');") == ["[Figure]", "[Two]"]


def test_a_demo_shows_a_figure_as_it_was_at_each_step():
    @demo
    def colours():
        figure, panel = plt.figure(figsize=(1, 1)), Figure(label="A square")
        figure.add_axes((0, 0, 1, 1))
        for colour in ("red", "blue"):
            figure.axes[0].set_facecolor(colour)
            panel.show(figure)
            yield

    markup = colours.run().markup()
    images = [
        plt.imread(io.BytesIO(base64.b64decode(d))) for d in re.findall(r'base64,(.*?)"', markup)
    ]
    centres = [tuple(image[len(image) // 2, -60, :3]) for image in images]
    assert centres == [(1, 0, 0), (0, 0, 1)]
    assert markup.count('alt="A square"') == 2 and markup.count(" hidden") == 1
