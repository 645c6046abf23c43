"""Which lines belong to which list, quote and fence, by GitHub's rules.

Python-Markdown cuts a page at blank lines and nests by four spaces, which loses line numbers and
misreads most lists. This parser takes its place, and reads each line once.
"""

import re
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, ElementTree, SubElement

from markdown import Markdown
from markdown.blockparser import BlockParser

from site_builder.problems import Problem
from site_builder.project.includes import SCISSORS

from . import definitions
from .comments import comment_end
from .leaves import Leaf, Leaves, html_block_end
from .limits import check_nesting
from .lines import Container, Line
from .openers import (
    HOLDER,
    TAB,
    centres_markdown,
    follows_html,
    read_box,
    without_markdown_attribute,
)
from .tex.delimiters import formula_end

ITEM = re.compile(r"(?:[-+*]|([0-9]{1,9})[.)])(?=[ \t]|$)")
FOOTNOTE = re.compile(r"\[\^([^\s\[\]]+)\]:[ \t]*")
RULE = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*$")
UNDERLINE = re.compile(r"(?:=++|-++)[ \t]*$")
HEADING = re.compile(r"(#{1,6})(?:[ \t]+|$)")
CLOSING_HASHES = re.compile(r"(?:^|[ \t])#++[ \t]*$")
FENCE = re.compile(r"(`{3,}+(?!.*`)|~{3,})(.*)")
BLOCK_STARTS = frozenset("-+*_=#`~<>$|:[0123456789!?;\\")


class LineParser(BlockParser):
    """Builds a tree in which every block has a `line` attribute."""

    def __init__(self, md: Markdown) -> None:
        super().__init__(md)
        self.leaves = Leaves(self)
        self.first_line = 1
        self.reads_definitions = False
        self.included: Mapping[str, list[str] | Problem] = {}

    def parseBlocks(self, parent: Element, blocks: list[str]) -> None:
        """For an extension's block processor, whose own parts are paragraphs."""
        for text in filter(None, map(str.strip, blocks)):
            paragraph = SubElement(parent, "p", line=str(self.number))
            if self.state.isstate("list"):
                paragraph.set("tight", "")
            self.leaves.finish(Leaf(paragraph, [text]), parent, ended=False)

    def parseDocument(self, lines: Iterable[str]) -> ElementTree:
        root = Element("div")
        self.lines = list(lines)
        self.open = [Container(root, 0)]
        self.leaf: Leaf | None = None
        self.gap: int | None = None  # After a blank line, the depth of its innermost quote.
        self.leaves.reset()
        self.following = 0  # The index of the next line.
        self.holders: list[str] = []  # The tags of the HTML that holds this line's Markdown.
        self.spliced = self.splice_end = 0  # Included lines count as the one that names them.
        while self.following < len(self.lines):
            if self.following >= self.splice_end:
                self.number = self.first_line + self.following - self.spliced
            self.following += 1
            self._read(Line(self.lines[self.following - 1]))
        self._close()
        return ElementTree(root)

    def _read(self, line: Line) -> None:
        self.depth = 1  # How many open containers this line is inside.
        while self.depth < len(self.open) and self.open[self.depth].takes(line):
            self.depth += 1
        if self.leaf and self.depth == len(self.open) and self._continue_verbatim(self.leaf, line):
            return
        if not line.content:
            self._close()
            self._note_gap()
            return
        while self._open_container(line):
            check_nesting(len(self.open) - 1, self.number)
        if line.content and not self._open_leaf(line):
            is_lazy = self._in("p") and not any(box.is_strict for box in self.open[self.depth :])
            if self.leaf and (is_lazy or self._continues("table")):
                self.leaf.lines.append(self._with_comment(line.content))
            else:
                self.leaf = Leaf(self._add("p"), [self._with_comment(line.content)])
        self.gap = None

    def _with_comment(self, text: str) -> str:
        """`text`, and the further lines of a comment that it leaves open."""
        start, self.following = self.following, comment_end(text, self.lines, self.following)
        return "\n".join([text, *self.lines[start : self.following]])

    def _in(self, tag: str) -> bool:
        return self.leaf is not None and self.leaf.element.tag == tag

    def _continues(self, tag: str) -> bool:
        return self._in(tag) and self.depth == len(self.open)

    def _note_gap(self) -> None:
        self.gap = max((n for n, box in enumerate(self.open) if box.indent is None), default=0)

    def _continue_verbatim(self, leaf: Leaf, line: Line) -> bool:
        kind = leaf.element.tag
        if kind == "indented" and (line.indent >= 4 or not line.content):
            self.gap = None
            if not line.content:
                self._note_gap()
        elif kind == "fence" and line.indent < 4 and leaf.end and leaf.end.match(line.content):
            self._close(ended=True)
            return True
        elif kind != "fence" and not leaf.end and not (kind == "html" and line.content):
            return False
        elif kind == "html" and not leaf.end and follows_html(line.content, leaf.lines):
            self._close()
            return False
        line.skip(min(leaf.indent, line.indent))
        leaf.lines.append(self._with_comment(line.text) if kind == "html" else line.text)
        if kind != "fence" and leaf.end and leaf.end.search(leaf.lines[-1]):
            self._close(ended=True)
        return True

    def _open_container(self, line: Line) -> bool:
        if line.indent > 3 or line.content[:1] not in BLOCK_STARTS:
            return False
        if line.content[0] == ">":
            line.skip_quote_mark()
            container = Container(self._add("blockquote"), None)
        elif note := FOOTNOTE.match(line.content):
            container = Container(self._add("footnote"), 4)
            self.leaves.define_footnote(note[1], container.element)
            line.skip(line.indent + len(note[0].rstrip()))
            line.skip(line.indent)
        elif (item := ITEM.match(line.content)) and not RULE.match(line.content):
            empty = not line.content[item.end() :].strip(" \t")
            if self._continues("p") and (empty or int(item[1] or 1) != 1):
                return False
            container = self._open_item(line, item)
        elif line.content[0] in "!?" and (box := read_box(line.content, self._later())):
            element = self._add("blockquote", callout=box.kind, fold=box.fold, admonition="")
            container = self._open_titled(line, element, box.title)
        elif tab := TAB.match(line.content):
            container = self._open_titled(line, self._add_tab(tab["flags"]), tab["title"])
        elif self._starts_definition(line):
            container = self._open_definition(line)
        else:
            return False
        self.open.append(container)
        self.depth += 1
        return True

    def _later(self) -> Iterable[str]:
        return self.lines[self.following : self.following + 20]

    def _open_titled(self, line: Line, element: Element, title: str | None) -> Container:
        if title is not None:
            SubElement(element, "title", line=str(self.number)).text = title
        indent = line.indent + 4
        line.skip(line.indent + 4 * len(line.content))
        line.content = ""
        return Container(element, indent, is_strict=True)

    def _starts_definition(self, line: Line) -> bool:
        is_marked = self.reads_definitions and definitions.MARK.match(line.content)
        return bool(is_marked) and definitions.may_define(self.open[self.depth - 1].element)

    def _open_definition(self, line: Line) -> Container:
        is_tight = self.leaf is not None
        self._close()
        line.skip(line.indent + 1)
        line.skip(min(line.indent, 3))
        siblings = self.open[-1].element
        return Container(definitions.add_definition(siblings, self.number, is_tight=is_tight), 4)

    def _add_tab(self, flags: str) -> Element:
        self._close()
        siblings = self.open[-1].element
        joins = len(siblings) and siblings[-1].tag == "tabs" and "!" not in flags
        tabs = siblings[-1] if joins else self._add("tabs")
        return SubElement(tabs, "tab", {"chosen": ""} if "+" in flags else {})

    def _open_item(self, line: Line, item: re.Match[str]) -> Container:
        width = line.indent + item.end()
        line.skip(width)
        padding = line.indent if line.content and line.indent <= 4 else 1
        line.skip(padding)
        self._close()
        siblings = self.open[-1].element
        if len(siblings) and siblings[-1].get("bullet") == item[0][-1]:
            items = siblings[-1]
            self._loosen(items)
        else:
            items = self._add("ol" if item[1] else "ul", bullet=item[0][-1])
            if item[1] and int(item[1]) != 1:
                items.set("start", str(int(item[1])))
        self.gap = None
        return Container(SubElement(items, "li"), width + padding, items)

    def _open_leaf(self, line: Line) -> bool:
        text = line.content
        if line.indent > 3:
            if self._in("p"):
                return False
            line.skip(4)
            self.leaf = Leaf(self._add("indented"), [line.text], indent=4)
        elif text[0] not in BLOCK_STARTS:
            return False
        elif fence := FENCE.match(text):
            end = re.compile(rf"{fence[1][0]}{{{len(fence[1])},}}+[ \t]*$")
            element = self._add("fence", mark=fence[1], info=fence[2].strip())
            self.leaf = Leaf(element, [], end, line.indent)
        elif heading := HEADING.match(text):
            title = CLOSING_HASHES.sub("", self._with_comment(text[heading.end() :])).strip(" \t")
            self._add(f"h{len(heading[1])}").text = title
        elif self.leaf and self._continues("p") and UNDERLINE.match(text):
            self.leaf.element.tag = "h1" if text[0] == "=" else "h2"
            self._close()
        elif RULE.match(text):
            self._add("hr")
        elif self.leaf and self._continues("p") and self.leaves.is_table(self.leaf.lines[-1], text):
            header = self.leaf.lines.pop()
            self.leaf = Leaf(self._add("table", line=str(self.number - 1)), [header, text])
        elif text[0] in "$\\" and (closer := formula_end(text, self.lines, self.following)):
            self.leaf = Leaf(self._add("formula"), [text], re.compile(re.escape(closer)))
            if closer in text[2:]:
                self._close(ended=True)
        elif scissors := SCISSORS.match(text):
            return self._include(line, scissors)
        elif text[0] == "<" and self._hold_markdown(text):
            pass
        elif text[0] == "<" and (html := html_block_end(text, interrupting=self._in("p"))):
            if not html[0] and self._read_tags_as_prose(text):
                return False
            self.leaf = Leaf(self._add("html"), [self._with_comment(line.text)], html[0])
            if html[0] and html[0].search(self.leaf.lines[0]):
                self._close(ended=True)
        else:
            return False
        return True

    def _read_tags_as_prose(self, text: str) -> bool:
        """In an admonition, a tab or `<center>`, MkDocs reads the Markdown between the tags."""
        is_boxed = any(box.is_strict for box in self.open[: self.depth])
        if self.leaf and self._in("p") and (is_boxed or "tight" in self.leaf.element.attrib):
            return True
        if not (is_boxed or centres_markdown(text, self._later())):
            return False
        self.leaf = Leaf(self._add("p", tight=""), [])
        return True

    def _include(self, line: Line, scissors: re.Match[str]) -> bool:
        lines = self.included.get(scissors["name"])
        if scissors["escape"] or lines is None or self.following <= self.splice_end:
            line.content = line.content.removeprefix(";")
            return False
        if isinstance(lines, Problem):
            self._add("refusal", message=lines.message)
        else:
            self._splice(line.content, lines)
        return True

    def _splice(self, content: str, lines: list[str]) -> None:
        """Read these next, at the margin of the line that ends in `content`."""
        typed = self.lines[self.following - 1]
        margin = re.sub(r"[^>\t]", " ", typed[: len(typed) - len(content)])
        self.lines[self.following : self.following] = [margin + each for each in lines]
        self.spliced += len(lines)
        self.splice_end = max(self.splice_end, self.following) + len(lines)

    def _hold_markdown(self, text: str) -> bool:
        """After `<div markdown>` and after its end, Markdown needs no blank line."""
        if opener := HOLDER.match(text):
            self.holders.append(opener["tag"].lower())
            tag, rest = without_markdown_attribute(opener[0]), text[opener.end() :]
        elif self.holders and text.lower().startswith(end := f"</{self.holders[-1]}>"):
            self.holders.pop()
            tag, rest = end, text[len(end) :]
        else:
            return False
        self._add("html", source=tag)
        inside, closer, after = rest.partition(f"</{self.holders[-1]}>" if opener else "\n")
        self._splice(text, [each.strip() for each in (inside, closer + after) if each.strip()])
        return True

    def _add(self, tag: str, **attributes: str) -> Element:
        self._close()
        parent = self.open[-1]
        if parent.list is not None and len(parent.element):
            self._loosen(parent.list)
        self.gap = None
        return SubElement(parent.element, tag, {"line": str(self.number), **attributes})

    def _loosen(self, items: Element) -> None:
        """A blank line between its blocks makes a list's items paragraphs."""
        if self.gap is not None and self.gap < len(self.open):
            items.set("loose", "")

    def _close(self, *, ended: bool = False) -> None:
        """Finish the open leaf, and leave the containers that this line is not inside."""
        if self.leaf:
            self.leaves.finish(self.leaf, self.open[-1].element, ended=ended)
            self.leaf = None
        del self.open[self.depth :]
