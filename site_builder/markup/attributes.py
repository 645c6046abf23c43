"""`{ #id .class width=200 }`, by Python-Markdown's extension, but only where that is meant.

The stock one takes any braces, and would swallow the end of a heading such as `The set {a, b}`.
"""

import re
from html import escape
from xml.etree.ElementTree import Element

from markdown import Markdown

NAMES = (
    "id|class|style|title|width|height|align|start|lang|dir|role|loading|target|rel|download"
    r"|colspan|rowspan|(?:data|aria)-[a-z-]+"
)
_VALUE = r"""(?:"(?:\\"|[^"\n])*+"|'[^'\n]*+'|[^\s=}]++)"""
_ONE = rf"(?:\#\w[\w:.-]*+|\.[^\W\d][\w-]*+|(?:{NAMES})={_VALUE}|data-[a-z-]++)"
LIST = rf"\{{:?[ ]*+({_ONE}(?:[ ]++{_ONE})*+[ ]*+)\}}"
_IS_NAME = re.compile(NAMES).fullmatch


def register_attributes(md: Markdown) -> None:
    from markdown.extensions.attr_list import AttrListTreeprocessor

    class Lists(AttrListTreeprocessor):
        def assign_attrs(self, elem: Element, attrs_string: str, *, strict: bool = False) -> str:
            """The stock one would end a value at an escaped quote."""
            rest = super().assign_attrs(elem, attrs_string.replace('\\"', "\0"), strict=strict)
            elem.attrib.update({k: v.replace("\0", '"') for k, v in elem.items() if v})
            return rest

    lists = Lists(md)
    vars(lists).update(
        HEADER_RE=re.compile(rf"[ ]{LIST}[ ]*$"),
        BLOCK_RE=re.compile(rf"\n[ ]*{LIST}[ ]*$"),
        INLINE_RE=re.compile(rf"^[ ]?{LIST}"),
    )
    # A heading's list goes first, since its values may look like math or HTML.
    md.treeprocessors.register(lists, "attr_list_of_blocks", 30)
    md.treeprocessors.register(lists, "attr_list", 8)


def attributes_of(item: Element, *, without: tuple[str, ...] = ()) -> str:
    """Those that are HTML's and not the parser's own notes, each after a space."""
    kept = [pair for pair in item.items() if _IS_NAME(pair[0]) and pair[0] not in without]
    return "".join([f' {name}="{escape(value or "")}"' for name, value in kept])
