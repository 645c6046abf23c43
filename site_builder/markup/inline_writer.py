"""Writing what stands within a line."""

import re
from html import escape
from xml.etree.ElementTree import Element

from site_builder.problems import BuildError

from .limits import check_nesting
from .syntax import PUNCTUATION
from .tex.delimiters import DISPLAYED, DOUBTFUL
from .tex.tokens import without_comments
from .tree import Address, Node, element, fragment
from .values import Value
from .writing import Writing

VALUE = re.compile(r"`\{python\}(.*)`", re.DOTALL)


class InlineWriter(Writing):
    def _em(self, item: Element) -> Node:
        self.inline_depth += 1
        check_nesting(self.inline_depth, self.line)
        node = self.ordinary(item)
        self.inline_depth -= 1
        return node

    _strong = _del = _em

    def _br(self, item: Element) -> Node:
        return "<br>"

    def _character(self, item: Element) -> Node:
        return escape(item.attrib["source"][1], quote=False)

    def _raw(self, item: Element) -> Node:
        return self.raw.rewrite(item.attrib["source"], self.line, self.strays.get(item, ()))

    def _code(self, item: Element) -> Node:
        source = item.attrib["source"].replace("\n", " ")
        if (value := VALUE.fullmatch(source)) and (expression := value[1].strip()):
            return self.slot(Value(expression, line=self.line))
        code = source.strip("`")
        if code[0] == code[-1] == " " and code.strip(" "):
            code = code[1:-1]
        return element("code", self.attributes(item), [escape(code, quote=False)])

    def _math(self, item: Element) -> Node:
        tex, kind, formulas = item.attrib["tex"], item.attrib["kind"], self.folio.formulas

        def convert() -> Node:
            if kind in DISPLAYED:
                return formulas.displayed(tex, self.line, item.get("id", ""), "span")
            return formulas.inline(tex, self.line)

        if kind not in DOUBTFUL:
            return self.attempt(convert, without_comments(tex))
        try:
            return convert()
        except BuildError:
            return escape(re.sub(rf"\\({PUNCTUATION})", r"\1", item.attrib["source"]), quote=False)

    def url_and_title(self, item: Element, name: str) -> list[str | Address]:
        line, title = int(item.get("defined", self.line)), item.get("title")
        address = self.address(name, item.attrib["href"], line, name == "src")
        return [address, f' title="{escape(title)}"'] if title else [address]

    def _a(self, item: Element) -> Node:
        if self.raw.in_link:  # Links cannot nest.
            return fragment(*self.inside(item))
        self.raw.in_link = True
        children = self.inside(item)
        self.raw.in_link = False
        return element(
            "a", [*self.url_and_title(item, "href"), *self.attributes(item, "title")], children
        )

    def _img(self, item: Element) -> Node:
        alt = self.inside(item)
        if item.get("id", "").startswith("fig-"):
            self.numbered(item.attrib["id"], "fig")
        size = "".join(
            f"{name}:{item.attrib.pop(name)};"
            for name in ("width", "height")
            if _has_unit(item.get(name, ""))
        )
        if size:
            item.set("style", size + item.get("style", ""))
        return element(
            "img", [*self.url_and_title(item, "src"), *self.attributes(item, "title")], alt
        )

    def _reference(self, item: Element) -> Node:
        return self.folio.labels.refer(item.attrib["source"][1:], self.line)

    def _equation(self, item: Element) -> Node:
        command, _, name = item.attrib["source"][:-1].partition("{")
        return self.folio.labels.refer(name, self.line, "({})" if command == r"\eqref" else "{}")

    def _citation(self, item: Element) -> Node:
        typed = item.attrib["source"]
        return self.attempt(lambda: self.folio.citations.cite(typed, self.line), typed)

    def _noteref(self, item: Element) -> Node:
        return self.footnotes.cite(item.attrib["key"])


def _has_unit(length: str) -> bool:
    """HTML's own attributes take only pixels and percentages."""
    return bool(re.fullmatch(r"[0-9.]+(?:r?em|ch|cm|mm|in|pt|vw|vh)", length))
