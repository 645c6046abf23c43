"""The tree to HTML. Lines are counted on the way, so links, slots and mistakes get the true one."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from html import escape
from xml.etree.ElementTree import Element

from site_builder.problems import Problem

from .document import CellSlot, DemoSlot, Document, Link, ValueSlot, marker, without_controls
from .footnotes import Footnotes
from .formulas import FormulaError, mathml
from .highlight import highlight_lines
from .leaves import Leaves
from .limits import check_nesting
from .outline import outline, pending_heading, plain_text
from .rawhtml import RawHtml
from .syntax import decode_entities

PROTECTED = re.compile("\x02([0-9]+)\x03")  # How Python-Markdown hides a spare `*` or `_`.
VALUE = re.compile(r"`\{python\}(.*)`", re.DOTALL)
BLOCKS = {"ul", "ol", "li", "thead", "tbody", "tr"}


class Writer:
    """Writes one page. An element with a method `_TAG` here is written by it."""

    def __init__(self, file: str, resolve: Callable[[Link], str], leaves: Leaves) -> None:
        self.file, self.leaves = file, leaves
        self.resolve: Callable[[Link], str] = lambda link: without_controls(resolve(link))
        self.document = Document()
        self.raw = RawHtml(self.resolve, self.document.ids)
        self.line = self.depth = self.inline_depth = 0
        self.footnotes = Footnotes(self.document.ids)

    def serialize(self, root: Element) -> str:
        html = self.inside(root) + self.raw.end_tags()
        self.depth = 1  # A note's paragraph is not the page's summary.
        html += self.footnotes.html(lambda key: self.inside(self.leaves.footnotes[key]))
        html += self.raw.end_tags()
        blocks = {slot.marker for slot in self.document.slots if not isinstance(slot, ValueSlot)}
        outline(html, self.document, blocks)
        return self.document.html

    def problem(self, message: str, hint: str = "") -> None:
        self.document.problems.append(Problem(self.file, self.line, message, hint))

    def text(self, text: str | None) -> str:
        if not text:
            return ""
        self.line += text.count("\n")
        if "\x02" in text:
            text = PROTECTED.sub(lambda found: chr(int(found[1])), text)
        return escape(decode_entities(text), quote=False)

    def inside(self, element: Element) -> str:
        parts = [self.text(element.text)]
        self.depth += 1
        for child in element:
            if line := child.get("line"):
                self.line, self.raw.in_link = int(line), False
            write = getattr(self, "_" + child.tag, self.ordinary)
            parts.append(write(child))
            self.line += child.get("source", "").count("\n")
            parts.append(self.text(child.tail))
        self.depth -= 1
        return "".join(parts)

    def ordinary(self, element: Element) -> str:
        tag = element.tag
        kept = "".join(
            f' {k}="{v}"' for k, v in element.items() if k in ("class", "start", "align")
        )
        end = "\n" if tag in BLOCKS else ""
        return f"<{tag}{kept}>{self.inside(element)}</{tag}>{end}"

    # Blocks

    def _nothing(self, element: Element) -> str:
        return ""

    _footnote = _nothing

    def _hr(self, element: Element) -> str:
        return "<hr>\n"

    def _h1(self, element: Element) -> str:
        return pending_heading(int(element.tag[1]), self.inside(element)) + "\n"

    _h2 = _h3 = _h4 = _h5 = _h6 = _h1

    def _p(self, element: Element) -> str:
        html = self.inside(element)
        if len(element) == 1 and not element.text and not element[0].tail:
            caption = element[0].get("title")
            if element[0].tag == "img" and caption and "task" not in element.attrib:
                image = html.replace(f' title="{escape(caption)}"', "")
                caption = f"<figcaption>{escape(caption)}</figcaption>"
                return f'<figure class="image">{image}{caption}</figure>\n'
        if state := element.get("task"):
            box = "Not done" if state == " " else "Done"
            checked = "" if state == " " else " checked"
            html = f'<input type="checkbox" aria-label="{box}" disabled{checked}> {html}'
        if self.depth == 1 and not self.document.summary:
            self.document.summary = plain_text(html)
        return html + "\n" if "tight" in element.attrib else f"<p>{html}</p>\n"

    def _ul(self, element: Element) -> str:
        if "loose" not in element.attrib:
            for item in element:
                for block in item:
                    block.set("tight", "")
        return self.ordinary(element)

    _ol = _ul

    def _blockquote(self, element: Element) -> str:
        if kind := element.get("callout"):
            title = f'<p class="callout-title">{kind.title()}</p>'
            return f'<div class="callout {kind}">{title}\n{self.inside(element)}</div>\n'
        return f"<blockquote>{self.inside(element)}</blockquote>\n"

    def _table(self, element: Element) -> str:
        return f'<div class="table" tabindex="0">{self.ordinary(element)}</div>\n'

    def _th(self, element: Element) -> str:
        if not element.text and len(element) == 0:
            element.tag = "td"  # A screen reader would announce a header with no name.
        return self.ordinary(element)

    def _html(self, element: Element) -> str:
        if "unclosed" in element.attrib:
            self.problem("This HTML is never closed.", "Close it, or put it in backticks.")
        return self._raw(element) + "\n"

    def _formula(self, element: Element) -> str:
        html = self.formula(element.attrib["source"], display=True)
        return f'<div class="math" tabindex="0">{html}</div>\n'

    def _fence(self, element: Element) -> str:
        source, slots = element.attrib["source"], self.document.slots
        words = element.get("info", "").split()
        match words:
            case ["demo", name]:
                slots.append(DemoSlot(name, source, self.line, marker(len(slots))))
            case ["python", "live", *names] if len(names) < 2:
                code = source.removesuffix("\n")  # An editor would show it as one more line.
                slots.append(CellSlot("".join(names), code, self.line, marker(len(slots))))
            case ["demo", *_]:
                self.problem("A demo fence takes one name.", "Write ```demo NAME, options below.")
                return ""
            case ["python", "live", *_]:
                self.problem("A live fence takes at most one name.", "Write ```python live NAME.")
                return ""
            case [first, second, *_] if meant := _misspelt_fence(first, second):
                self.problem(f"{first} {second} is not a kind of fence.", f"Did you mean {meant}?")
                return ""
            case ["math"]:
                self.line += 1
                return self._formula(element)
            case _:
                language = words[0] if words else ""
                code = "".join(line + "\n" for line in highlight_lines(source, language))
                named = f' class="language-{escape(language)}"' if language else ""
                pre = f'<pre tabindex="0"><code{named}>{code}</code></pre>'
                return f'<div class="code">{pre}</div>\n'
        # Left open, a fence runs on to the end of the next one.
        swallowed_another = re.search(rf"^{element.get('mark')}+\w", source, re.MULTILINE)
        if "unclosed" in element.attrib or swallowed_another:
            self.problem("This fence is never closed.", "End it with a line like its first: ```.")
        return slots[-1].marker + "\n"

    # Inline elements

    def _em(self, element: Element) -> str:
        self.inline_depth += 1
        check_nesting(self.inline_depth, self.line)
        html = self.ordinary(element)
        self.inline_depth -= 1
        return html

    _strong = _del = _em

    def _br(self, element: Element) -> str:
        return "<br>"

    def _character(self, element: Element) -> str:
        return escape(element.attrib["source"][1], quote=False)

    def _raw(self, element: Element) -> str:
        return self.raw.rewrite(element.attrib["source"], self.line)

    def _code(self, element: Element) -> str:
        source, slots = element.attrib["source"].replace("\n", " "), self.document.slots
        if (value := VALUE.fullmatch(source)) and (expression := value[1].strip()):
            slots.append(ValueSlot(expression, self.line, marker(len(slots))))
            return slots[-1].marker
        code = source.strip("`")
        if code[0] == code[-1] == " " and code.strip(" "):
            code = code[1:-1]
        return f"<code>{escape(code, quote=False)}</code>"

    def _math(self, element: Element) -> str:
        if element.get("kind") == "display_math":  # A paragraph cannot hold a <div>.
            return f'<span class="math">{self.formula(element.attrib["tex"], display=True)}</span>'
        return self.formula(element.attrib["tex"], display=False)

    def formula(self, tex: str, *, display: bool) -> str:
        try:
            return mathml(tex, display=display)
        except FormulaError as error:
            line = self.line + tex.count("\n", 0, error.offset)
            hint = r"For a dollar sign, write \$." if not display else ""
            self.document.problems.append(Problem(self.file, line, error.message, hint))
            return f"<code>{escape(tex)}</code>"

    def url_and_title(self, element: Element, name: str) -> str:
        line = int(element.get("defined", self.line))
        url = self.resolve(Link(element.attrib["href"], line, embedded=name == "src"))
        title = element.get("title")
        return f'{name}="{escape(url)}"' + (f' title="{escape(title)}"' if title else "")

    def _a(self, element: Element) -> str:
        if self.raw.in_link:  # Links cannot nest.
            return self.inside(element)
        self.raw.in_link = True
        html = self.inside(element)
        self.raw.in_link = False
        return f"<a {self.url_and_title(element, 'href')}>{html}</a>"

    def _img(self, element: Element) -> str:
        alt = escape(plain_text(self.inside(element)))
        return f'<img {self.url_and_title(element, "src")} alt="{alt}">'

    def _noteref(self, element: Element) -> str:
        return self.footnotes.cite(element.attrib["key"])


def _misspelt_fence(first: str, second: str) -> str:
    """What was surely meant, where the typo would quietly give plain code."""
    if second.lower() == "live" and get_close_matches(first.lower(), ["python", "py"]):
        return "python live"
    return f"demo {second}" if sorted(first.lower().rstrip("s:")) == sorted("demo") else ""
