"""A run's recorded steps, replayed by an independent reader of the format."""

import json
import random
import re
from typing import Annotated
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepthrough import (
    Bars,
    Choice,
    Click,
    Drag,
    InputError,
    Picture,
    Queue,
    Raster,
    Readout,
    Slider,
    Steps,
    Table,
    demo,
)
from stepthrough.core.tones import TONES
from stepthrough.kernel.main import perform
from stepthrough.search import grid
from tests.projects import ROOT


def visible(run, step):
    """What shows at a step: the finished markup with its slots replayed, less what is hidden."""
    root = ElementTree.fromstring(f"<root>{run.markup()}</root>")
    script, (changes, *_) = run._encode()
    changing = root.findall(".//*[@data-slots]")
    values = [first for _, _, first in script["slots"]]
    for at, slot, value in zip(changes[::3], changes[1::3], changes[2::3], strict=True):
        if at <= step:
            values[slot] = value
    for (number, name, _), index in zip(script["slots"], values, strict=True):
        element, value = changing[number], script["values"][index]
        if name == "text":
            element.text = value
        else:
            element.attrib[name] = value

    def tree(element):
        looks = {k: v for k, v in element.attrib.items() if v is not None and k != "data-slots"}
        shown = [tree(child) for child in element if child.get("hidden") is None]
        return element.tag, looks, element.text or "", shown

    return tree(root)


@demo
def scripted(actions=((0, 0),)):
    bars, queue, table = Bars([3, 1, 2, -1]), Queue(), Table(["a", "b"], ["x"])
    picture, chips = Picture(9, 9), []
    shapes = [picture.text(0, 0, "")]
    for action, n in actions:
        if action == 0:
            yield
        elif action == 1:
            bars.swap(n % 4, n // 4)
        elif action == 2:
            bars[n % 4] = n
        elif action == 3:
            chips.append(queue.add(n, priority=n % 3, f=n))
        elif action == 4 and chips:
            queue.remove(chips.pop(n % len(chips)))
        elif action == 5:
            table[table.append(n, "<&>") - 1, n % 2] = n
        elif action == 6:
            shapes.append(picture.group(n, n).text(n, n, n))
        else:
            shape = shapes[n % len(shapes)]
            shape.visible, shape.tone, shape.text = bool(n % 2), TONES[n], n
    yield


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([0, 0, *range(8)]), st.integers(0, 15)), max_size=25))
def test_any_step_looks_as_a_run_that_ended_there(actions):
    whole = scripted.run(actions=actions)
    ends = [at for at, (action, _) in enumerate(actions) if action == 0]
    assert whole.steps == len(ends)
    for step, end in enumerate(ends):
        assert visible(whole, step) == visible(scripted.run(actions=actions[:end]), step)


def test_many_steps_pass_at_once():
    @demo
    def wipe():
        raster = Raster(3, 1, [0, 1, 0], ("ground", "wall"))
        yield "start"
        raster.paint([0, 2], "closed", after=[0, 1500])
        yield Steps(2000, "at {step}")
        raster.paint([0], "path")

    run = wipe.run()
    assert (run.steps, run.sentence(0), run.sentence(1234)) == (2000, "start", "at 1,234")
    assert run.panels[0].tones_at(1500) == ["closed", "wall", "ground"]
    assert run.panels[0].tones_at(1501) == ["closed", "wall", "closed"]
    assert 'class="pixels t-path" d="M0 0h1v1H0"' in run.markup()


def test_inputs_keep_their_shape_and_are_checked():
    @demo
    def echo(
        size: Annotated[int, Slider(1, 9)] = 3,
        mode: Annotated[int, Choice(1, 2)] = 1,
        rate=0.5,
        rows=[[1]],  # noqa: B006
        pair=(0, 0),
    ):
        rows[0].append(0)
        return size, mode, rate, rows, pair

    assert echo.run().result == echo.run().result == (3, 1, 0.5, [[1, 0]], (0, 0))
    given = {"size": 4.0, "rate": 2, "rows": ((7,),), "pair": [1, [2]]}
    assert repr(echo.run(**given).result) == "(4, 1, 2.0, [[7, 0]], (1, (2,)))"
    for bad in ({"size": 10}, {"size": 1.5}, {"size": True}, {"mode": 3}, {"rate": "x"}, {"x": 1}):
        with pytest.raises(InputError, match=next(iter(bad))):
            echo.run(**bad)


@pytest.mark.parametrize("default", [{"rate": 0.5, "steps": 10, "xs": [1]}, ("a", [1, 2], 0.5, 3)])
def test_a_mixed_default_arrives_as_it_was_written(default):
    assert repr(demo(lambda value=default: value).run().result) == repr(default)


def test_a_run_leaves_its_callers_randomness_alone():
    draws = set()
    for _ in range(5):
        scripted.run()
        draws.add(random.random())
    assert len(draws) == 5


@pytest.mark.parametrize("default", [{1: 2}, [2**60 + 1], {1}, float("inf"), object()])
def test_a_default_that_would_change_on_its_way_to_the_browser_is_refused(default):
    with pytest.raises(InputError, match="plain data"):
        demo(lambda value=default: None)


def test_painting_terrain():
    inputs = {"terrain": "1391 111# 1111", "start": (2, 0), "goal": (2, 3)}
    clicks = [grid.handle(Click(x, 9), **inputs)["terrain"][:4] for x in (9, 60, 110)]
    assert clicks == ["3391", "1991", "1311"]
    assert grid.handle(Drag(((9, 9), (9, 999))), **inputs) == {"terrain": "3391\n311#\n1111"}
    assert grid.handle(Drag(((170, 120), (170, 60))), **inputs) == {}


def test_a_failed_edit_is_told_from_those_before_it():
    def answer(*texts):
        edits = [{"kind": "control", "texts": {"factor": text}} for text in texts]
        setup = {"demo": "grid", "inputs": {}, "programs": {}}
        action = {"kind": "draw", **setup, "edits": edits, "form": "drawing"}
        return json.loads(perform(json.dumps(action))[0])

    assert answer("3")["result"]["changes"] == [{"heuristic": "inflated", "factor": 3}]
    (failure,) = answer("3", "99", "4")["failures"]
    assert failure["edit"] == 1
    assert failure["message"] == "factor must be a number from 1 to 5, not 99"


def test_the_stylesheet_has_every_tone():
    styles = (ROOT / "site_builder/browser/styles/picture.css").read_text("utf-8")
    assert set(re.findall(r"(?:^|, )\.t-(\w+)", styles, re.MULTILINE)) == set(TONES)


def test_changes_after_the_last_yield_join_the_last_step():
    @demo
    def late():
        readout = Readout("Count")
        readout["Count"] = 0
        yield
        yield
        readout["Count"] += 7

    run = late.run()
    assert ["'7'" in str(visible(run, step)) for step in (0, 1)] == [False, True]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda: (yield scripted()), "use yield from"),
        (lambda: Readout("Swaps").__setitem__("swaps", 1), "has Swaps, but no swaps"),
        (lambda: Picture(9, 9).line(0, 0, 5, 5), "Give each point"),
        (lambda: Picture(9, 9).circle(0, 0, 5, colour="red"), "Unknown drawing option"),
        (lambda: Table("ab", "c")[0], "one pair of brackets"),
        (lambda: Bars("ab"), "Bars hold numbers"),
        (lambda: scripted.on_click(lambda click, other: None), "no input called other"),
        (lambda: Raster(3000, 1), "1 to 2048 cells a side"),
    ],
)
def test_mistakes_say_what_to_do(body, message):
    with pytest.raises((TypeError, ValueError), match=message):
        demo(body).run()
