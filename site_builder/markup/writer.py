"""Writing blocks."""

import re
from html import escape
from xml.etree.ElementTree import Element

from .attributes import attributes_of
from .boxes import callout_html, tabs_html
from .fences import Fence, Read, read_fence
from .fences.code import id_in
from .fences.exercise import Hint
from .including import with_included
from .inline_writer import InlineWriter
from .labels import KINDS_OF_BOX, number_html
from .quiz import choice_html, choices_in, is_right
from .tex.delimiters import NAME
from .tex.in_text import with_formulas
from .tex.tokens import without_comments
from .text import plain_text
from .tree import Heading, Node, element, folded, fragment, static_html

MATH_FENCE = re.compile(rf"math(?: +{NAME})?")


class Writer(InlineWriter):
    def _nothing(self, item: Element) -> Node:
        return ""

    _footnote = _title = _nothing  # Each is written by what it belongs to.

    def _refusal(self, item: Element) -> Node:
        return self.problem(item.attrib["message"])

    def _hr(self, item: Element) -> Node:
        return "<hr>\n"

    def _h1(self, item: Element) -> Node:
        return Heading(
            int(item.tag[1]),
            self.inside(item),
            item.get("id", ""),
            attributes_of(item, without=("id",)),
        )

    _h2 = _h3 = _h4 = _h5 = _h6 = _h1

    def _p(self, item: Element) -> Node:
        is_lone = len(item) == 1 and not item.text and not item[0].tail
        if is_lone and item[0].tag == "img" and "task" not in item.attrib:
            is_numbered = item[0].get("id", "").startswith("fig-")
            if is_numbered or item[0].get("title"):
                return self.figure(item, is_numbered=is_numbered)
        children = self.inside(item)
        if state := item.get("task"):
            box = escape(self.texts.say("task.open" if state == " " else "task.done"))
            checked = "" if state == " " else " checked"
            tick = f'<input type="checkbox" aria-label="{box}" disabled{checked}> '
            children = folded([tick, *children])
        if ending := item.get("ending"):
            children = folded([*children, ending])
        is_first = self.depth == 1 and not self.document.summary and "tight" not in item.attrib
        if is_first and plain_text(static_html(children, slot="value")):
            self.document.summary = children
        return (
            fragment(*children, "\n")
            if "tight" in item.attrib
            else element("p", self.attributes(item), children)
        )

    def figure(self, paragraph: Element, *, is_numbered: bool) -> Node:
        """Its caption is the image's title, or else its alternative text."""
        image = paragraph[0]
        name = image.attrib.pop("id") if is_numbered else ""
        if title := image.attrib.pop("title", ""):
            caption: list[Node] = [with_formulas(title, self.folio.formulas)]
        else:
            caption = self.inside(image)
            image[:], image.text = [], escape(plain_text(static_html(caption)))
        if is_numbered:
            self.document.ids.add(name)
            caption = [number_html(self.numbered(name, "fig")), *caption]
        words = element("figcaption", [], folded(caption))
        children = folded([*self.inside(paragraph), words, paragraph.get("ending", "")])
        return element("figure", [' class="image"', name and f' id="{escape(name)}"'], children)

    def _ul(self, item: Element) -> Node:
        if "loose" not in item.attrib:
            for entry in item:
                for block in entry:
                    block.set("tight", "")
        return self.ordinary(item)

    _ol = _ul

    def _dd(self, item: Element) -> Node:
        if "tight" in item.attrib and len(item) == 1:
            item[0].set("tight", "")
        return self.ordinary(item)

    def _blockquote(self, item: Element) -> Node:
        if item.get("callout") == "hint" and (exercise := self.exercise):
            line = self.line
            hint = Hint(name=exercise, line=line, content=self.inside(item))
            return self.attempt(lambda: hint)
        if item.get("callout") == "question" and (choices := choices_in(item)) is not None:
            choices.tag = "choices"
        if kind := item.get("callout"):
            has_number = kind in KINDS_OF_BOX and "admonition" not in item.attrib
            numbered = self.numbered(item.get("id", ""), KINDS_OF_BOX[kind]) if has_number else ""
            self.attributes(item)
            return callout_html(item, numbered, self.at_its_line, self.texts)
        return self.ordinary(item)

    def _choices(self, item: Element) -> Node:
        if not any(map(is_right, item)):
            self.problem("This question has no right choice.", "Mark one with [x].")
        return fragment(*(choice_html(choice, self.inside, self.texts) for choice in item))

    def _table(self, item: Element) -> Node:
        return element("div", [' class="table" tabindex="0"'], [self.ordinary(item)])

    def _th(self, item: Element) -> Node:
        if not item.text and len(item) == 0:
            item.tag = "td"  # A screen reader would announce a header with no name.
        return self.ordinary(item)

    def _html(self, item: Element) -> Node:
        if "unclosed" in item.attrib:
            self.problem("This HTML is never closed.", "Close it, or put it in backticks.")
        return fragment(self._raw(item), "\n")

    def _formula(self, item: Element) -> Node:
        return self.displayed(item.attrib["source"], self.line, item.attrib["name"])

    def displayed(self, tex: str, line: int, name: str, tag: str = "div") -> Node:
        return self.attempt(
            lambda: self.folio.formulas.displayed(tex, line, name, tag), without_comments(tex)
        )

    def _tabs(self, item: Element) -> Node:
        self.folio.tab_sets += 1
        return tabs_html(item, self.folio.tab_sets, self.at_its_line)

    def at_its_line(self, item: Element) -> list[Node]:
        self.line = int(item.get("line", self.line))
        return self.inside(item)

    def _fence(self, item: Element) -> Node:
        info, source = item.get("info", ""), item.attrib["source"]

        def read() -> Read:
            code = with_included(source, self.folio.dialect.included, self.file, self.line)
            return read_fence(Fence(info.split(), code, self.file, self.line))

        problems = self.document.problems
        before, parts = len(problems), len(self.document.live)
        if math := MATH_FENCE.fullmatch(info):
            node = self.displayed(source, self.line + 1, math["name"] or "")
        else:
            node = self.attempt(read)
        is_plain = isinstance(node, str) and node != "" and len(problems) == before
        # A solution that an open fence has swallowed would be shown to every reader.
        has_solution = re.search(rf"^{item.get('mark')}python solution ", source, re.MULTILINE)
        if (not is_plain and _is_unclosed(item)) or has_solution:
            del problems[before:]  # Whatever was wrong with it follows from this.
            self.cells_above -= sum(bool(part.as_cell()) for part in self.document.live[parts:])
            del self.document.live[parts:]
            return self.problem(
                "This fence is never closed.", "End it with a line like its first: ```."
            )
        if is_plain and (name := id_in(info)):
            self.document.ids.add(name)
            return element("div", [f' id="{escape(name)}"'], [node])
        return node


def _is_unclosed(fence: Element) -> bool:
    """Left open, a fence runs on to the end of the next one."""
    another = re.search(rf"^{fence.get('mark')}+\w", fence.attrib["source"], re.MULTILINE)
    return "unclosed" in fence.attrib or another is not None
