"""Seeded random documents, against markdown-it-py."""

import random
import re

import pytest

from tests.site_builder.markup.helpers import github, ours, page

INLINES = [
    *["pop", "the queue", "é探", "a < b", "x & y", "&copy;", "snake_case_name", "#tag", "3.5"],
    *["*a b*", "**a b**", "***a***", "_a b_", "__a__", "**a *b* c**", "*a **b** c*", "~~a b~~"],
    *["`a*b`", "`` a`b ``", "`a\nb`", r"\*", r"\[a\]", r"\\", "a  \nb", "a\\\nb", "a * b"],
    *["[a](b.md)", '[*a*](b_c_d.md "t")', "[a](<b c.md>)", "![a *b*](c.png)", "[a](b(c))"],
    *["[![a](b)](c)", "[a][ref]", "[ref]", "[ref][]", "[no]", "<http://a.test/_b_>", "a[i][j]"],
    *["<kbd>*a*</kbd>", "**`a`**", "(*a*)", "**a**,", '"_a_"', "{{ x }}", "{#z", "**[a](b)**"],
]
LINE_STARTS = ["", "", "", " ", "  ", "   ", "    ", "- ", "* ", "1. ", "2) ", "-   ", "10. "]
LINE_ENDS = ["a", "b c", "", "", "```", "~~~", "## h", "---", "===", "***", "> q", "-", "x\ty"]
# Under a quote or a wide list marker, markdown-it-py departs from the CommonMark specification
# on a line that is indented by four or more, too little for the item, and looks like a new block.
ORACLE_STRAYS = re.compile(
    r"(?m)(?:> q|(?:^ +(?:[-*]|\d+[.)]) |\d[.)]  ).*)\n(?:.+\n)*? {4,6}[-*>#~`\d]"
)


def prose(rng):
    return " ".join(rng.choices(INLINES, k=rng.randint(1, 6)))


def block(rng, depth):
    match rng.randrange(8 if depth < 3 else 5):
        case 0 | 1:
            return prose(rng)
        case 2:
            return "#" * rng.randint(2, 6) + " " + prose(rng).replace("\n", " ")
        case 3:
            return f"```{rng.choice(['', 'python'])}\nif a:\n\n\tb = '*c*'\n- d\n```"
        case 4:
            cell = prose(rng).replace("\n", " ")
            return f"| a | b |\n|:--|--:|\n| {cell} | `c\\|d` |\n| e |"
        case 5:
            return "> " + blocks(rng, depth + 1).replace("\n", "\n> ")
    bullet = rng.choice(["- ", "* ", "+  ", "-   ", "1. ", "3. ", "1) ", "12. "])
    indent = "\n" + " " * len(bullet)
    items = [
        bullet + blocks(rng, depth + 1).replace("\n", indent) for _ in range(rng.randint(1, 3))
    ]
    return rng.choice(["\n", "\n\n"]).join(items)


def blocks(rng, depth=0):
    parts = [block(rng, depth) + rng.choice(["\n", "\n\n"]) for _ in range(rng.randint(1, 3))]
    return "".join(parts).rstrip()


def tidy(rng):
    return blocks(rng) + "\n\n[ref]: r.md 'T'\n"


def untidy(rng):
    """Markers and indents thrown together, as in a draft."""
    starts = ("".join(rng.choices(LINE_STARTS, k=rng.randint(0, 2))) for _ in range(7))
    text = "".join(start + rng.choice(LINE_ENDS) + "\n" for start in starts)
    return untidy(rng) if ORACLE_STRAYS.search(text) else text


@pytest.mark.parametrize("generate", [tidy, untidy])
def test_documents_read_as_on_github(generate):
    for seed in range(400):
        text = generate(random.Random(seed))
        assert ours(text) == github(text), text


def test_every_link_has_the_line_it_was_typed_on():
    checked = 0
    for seed in range(200):
        pieces = tidy(random.Random(seed)).split("(b.md)")
        text = "".join(f"{piece}(n{n}.md)" for n, piece in enumerate(pieces[:-1])) + pieces[-1]
        for link in page(text, 5).urls:
            if link.typed.startswith("n"):
                assert f"({link.typed})" in text.split("\n")[link.line - 5], text
                checked += 1
    assert checked > 50


def test_noise_never_raises_or_leaks_a_placeholder():
    signs = [*"*_~`$\\[]()<>!#|-:&\"' \t\n\n\x02\x03a1", "**", "](", "[^a]", "[^a]: ", "]{.g}"]
    signs += ["<a href=x>", "</a>", "<!--", "-->", "```", "$$", "www.a.b", "a@b.cc", "[a]: b\n"]
    signs += ["\n# ", "\n- ", "\n> ", "\n-|-\n", "![", "<script>", "\x02klzzwxh:0000\x03", "&#2;"]
    for seed in range(3000):
        rng = random.Random(seed)
        text = "".join(rng.choices(signs, k=30))
        document = page(text)
        shown = document.html + document.title_html + "".join(map("".join, document.sections))
        assert not {"\x02", "\x03"} & set(shown), text
