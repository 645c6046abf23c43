"""`make distribution`. Not among the tests, because it needs Pyodide's real distribution."""

from playwright.sync_api import expect

from tests.browser.reading import Cell
from tests.projects import cells


def test_matplotlib_and_pandas(project, visit):
    table = (
        "import pandas as pd\nframe = pd.DataFrame({'x': [1, 2, 3]})\nframe.assign(y=frame.x**2)"
    )
    plot = "import matplotlib.pyplot as plt\nplt.plot(frame.x)\nplt.title('Rising')\nplt.show()"
    project.write(
        {"a.md": f"---\npackages: [matplotlib, pandas]\n---\n{cells(table, plot)}"}
    ).build()
    page = visit(project.url("a.html"))
    first, second = Cell(page, "cell-1"), Cell(page, "cell-2")
    for _ in ("built", "live"):
        expect(first.output.locator("td").last).to_have_text("9")
        expect(second.output.get_by_role("img", name="Rising")).to_be_visible()
        first.run()
        second.run()
