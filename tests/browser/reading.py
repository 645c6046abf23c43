"""Demos and cells, handled as a reader would."""

from playwright.sync_api import expect

# Without the marks that follow the pointer, and with attributes in one order.
PICTURE = """figure => {
  const scene = figure.querySelector(".scene");
  const attributes = (element) => [...element.attributes]
    .filter(({name}) => name !== "data-pointed").map(({name, value}) => `${name}=${value}`).sort();
  return [...scene.querySelectorAll("*")].map((e) => `${e.tagName} ${attributes(e)}`)
    .concat(scene.textContent, figure.querySelector("[role=status]").textContent);
}"""


def python_is(page, phase):
    expect(page.locator("html")).to_have_attribute("data-python", phase)


def stopped_clock(page):
    """The page's time, which now passes only when told to, so that no brief state can be missed."""
    page.clock.install(time=0)
    page.clock.pause_at(10)
    return page.clock


def copied_by(button):
    """Press a button that copies. What it shows soon fades, so this waits for the attribute."""
    button.evaluate("button => delete button.dataset.done")
    button.click()
    expect(button).to_have_attribute("data-done", "Copied")
    return button.evaluate("() => navigator.clipboard.readText()")


def stroke(page, way, points):
    """Press at the first point, pass through the others and let go, by "mouse" or "finger"."""
    if way == "mouse":
        page.mouse.move(*points[0])
        page.mouse.down()
        for point in points[1:]:
            page.mouse.move(*point)
        page.mouse.up()
        return
    touch = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(points):
        event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        touch.send("Input.dispatchTouchEvent", event)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


class Figure:
    def __init__(self, page, name):
        self.page, self.figure = page, page.locator(f"figure#{name}")
        self.figure.scroll_into_view_if_needed()

    def button(self, name):
        return self.figure.get_by_role("button", name=name, exact=True)

    def press(self, name, times=1):
        for _ in range(times):
            self.button(name).click()
        return self

    def settled(self):
        expect(self.figure).to_have_attribute("aria-busy", "false")
        return self


class Demo(Figure):
    @property
    def step(self):
        return int(self.figure.get_attribute("data-step"))

    @property
    def steps(self):
        return int(self.figure.get_attribute("data-steps"))

    @property
    def status(self):
        return self.figure.get_by_role("status")

    @property
    def warning(self):
        return self.figure.locator(".warning")

    def picture(self):
        return self.figure.evaluate(PICTURE)

    def choose(self, option):
        self.figure.get_by_role("radio", name=option, exact=True).check()
        return self

    def seek(self, step):
        self.figure.get_by_role("slider", name="Timeline").fill(str(step))
        return self

    def cell(self, row, column):
        return self.figure.locator(f"rect[data-key='[{row},{column}]']")

    def centre(self, row, column):
        box = self.cell(row, column).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, row, column):
        self.page.mouse.click(*self.centre(row, column))
        return self

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.centre(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(*end), steps=3)
        if release:
            self.page.mouse.up()
        return self

    def costs(self):
        """The terrain as drawn, row by row."""
        labels = self.figure.locator("rect[data-label]").evaluate_all(
            "cells => cells.map((cell) => cell.dataset.label)"
        )
        rows = {}
        for label in labels:
            cost = None if "wall" in label else int(label.split("cost ")[1][0])
            rows.setdefault(label.partition(",")[0], []).append(cost)
        return list(rows.values())

    def copied_link(self):
        return copied_by(self.button("Copy link"))


class Cell(Figure):
    @property
    def output(self):
        return self.figure.locator("output")

    @property
    def editor(self):
        return self.figure.get_by_role("textbox", name="Python code")

    @property
    def text(self):
        return self.settled().output.inner_text().strip()

    def answer(self, line):
        self.output.get_by_role("textbox").fill(line)
        self.page.keyboard.press("Enter")
        return self.settled()

    def write(self, code):
        self.press("Edit")
        expect(self.editor).to_be_focused()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        expect(self.button("Revert")).to_have_attribute("aria-disabled", "false")
        return self

    def run(self, code=None):
        if code is not None:
            self.write(code)
        return self.press("Run").settled().output.inner_text().strip()
