"""What authors and readers stored with version 0.1.0 still opens. That version made the files."""

import json
import shutil

from playwright.sync_api import expect

from tests.browser.reading import Cell, Demo
from tests.pages_server import pages_server
from tests.projects import ROOT, Project

RELEASED = ROOT / "tests/released"


def test_a_project_a_copied_link_and_saved_code(tmp_path, visit):
    project = Project.copy_of(RELEASED, tmp_path)
    shutil.copy(RELEASED / "packages.lock", project.root)
    assert "It ends on 21." in project.build().page("euclid.html")
    assert (project.root / "packages.lock").read_bytes() == (
        RELEASED / "packages.lock"
    ).read_bytes()

    reader = json.loads((RELEASED / "reader.json").read_text("utf-8"))
    storing = f"if (window === top) Object.assign(localStorage, {json.dumps(reader['storage'])})"
    with pages_server(project.out) as server:
        page = visit(server.url + reader["link"], script=storing)
        ridge = Demo(page, "ridge")
        expect(ridge.status).to_have_text(reader["sentence"])
        assert (ridge.step, ridge.costs()) == (5, reader["costs"])

        algorithm, second = Cell(page, "algorithm"), Cell(page, "cell-2")
        expect(algorithm.editor).to_contain_text("return a + b")
        algorithm.run()
        expect(Demo(page, "watch").choose("small").status).to_have_text("The answer is 30.")
        assert second.run() == "5"
        assert second.press("Revert").run() == "[[0, 1], [2, 3], [4]]"
