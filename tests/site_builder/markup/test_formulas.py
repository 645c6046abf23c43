import random
import re
from unicodedata import normalize

import pytest

from site_builder.markup.dialect import Dialect
from tests.site_builder.markup.helpers import page


def test_two_prices_and_one_formula():
    html = page("Tolls are $5 and $9, so $g_1 + h_1$ grows.").html
    assert html.startswith('<p>Tolls are $5 and $9, so <math alttext="g_1 + h_1"><msub><mi>g</mi>')
    assert html.endswith("</math> grows.</p>")


@pytest.mark.parametrize("tex", ["a*b*c", r"\{a\}\,b", "a<b>c", "[a](b)", "A^*"])
@pytest.mark.parametrize("form", ["${}$", "$`{}`$", "a $${}$$ b"])
def test_tex_is_not_markdown(form, tex):
    document = page(form.format(tex))
    assert document.html.count("<math") == 1
    assert tex in document.sections[0][3]
    assert "<div" not in document.html


@pytest.mark.parametrize(
    "text", ["$$a - b$$", "$$\na\n- b\n$$", "$$a\n- b$$", "```math\na - b\n```", "$$\na\n\n-b\n$$"]
)
def test_display_math(text):
    html = page(f"Before\n{text}\nAfter").html
    assert html.startswith('<p>Before</p>\n<div class="math" tabindex="0"><math')
    assert html.endswith('"block"><mi>a</mi><mo>−</mo><mi>b</mi></math></div>\n<p>After</p>')


@pytest.mark.parametrize("text", ["a\nb\n$\\oops$", "$$\né\n\\oops\n$$", "```math\na\n\\oops\n```"])
def test_bad_tex_has_its_line(text):
    [problem] = page(text).problems
    assert (problem.line, problem.message) == (3, 'Bad TeX: Unknown command "\\oops".')


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        ("{" * 9000 + "}" * 9000, "This formula is longer than 4,000 characters."),
        (r"\def\a#1{\a{#1#1}}\a x", "Bad TeX: Its macros never end, or make it too long."),
    ],
    ids=["long", "macro"],
)
def test_tex_that_would_exhaust_the_converter(tex, message):
    assert [problem.message for problem in page(f"$${tex}$$").problems] == [message]


def signs(text, **dialect):
    document = page(text, dialect=Dialect(**dialect))
    assert document.problems == []
    return normalize("NFKC", re.sub(r"<[^>]*>|&ApplyFunction;|[\s\u2063\ufe00]", "", document.html))


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"x \tag{1}", "x(1)"),
        (r"\begin{aligned}a&=b\tag{$\star$}\end{aligned}", "a=b(⋆)"),
        (r"\sum_{\substack{a\\b}}", "∑ab"),
        (r"\text{a_b^c & #1 50%}", "a_b^c&amp;#150%"),
        (r"\text{if $x_1$ or \(y\), \textbf{not} \alpha}", "ifx1ory,notα"),
        (r"\begin{eqnarray*}a&=&b\\c&<&d\end{eqnarray*}", "a=bc&lt;d"),
        (r"\begin{alignedat}{2}a&=b\cr c&=d\end{alignedat}", "a=bc=d"),
        (r"\begin{equation}\begin{split}a\\[2pt]b\end{split}\end{equation}", "ab(1)"),
        (r"\left\{\begin{align}a\\b\end{align}\right.", "{ab"),
        (r"\begin{array}{@{}*{2}{c}}a&b\\\hline\hline\end{array}", "ab"),
        (r"\begin{array}{}a\end{array}\pmatrix{b}\begin{smallmatrix}c\end{smallmatrix}", "a(b)c"),
        (r"\begin{align}a\\b\\ \end{align}\cfrac[l]cd", "a(1)bcd(2)"),
        (r"\overline{\hat a\underline{b}}\texttt{'c'}", "aˆb'c'"),
        (r"a\dotsb\LaTeX", "a⋯LaTeX"),
        ("a\\\nb\\ ", "ab"),
        (r"a&=b\\c&=d", "a=bc=d"),
        (r"\mathop{\text{mex}}\limits_{i}\oplus\limits_j^n\sum\limits_k", "mexi⊕jn∑k"),
        (r"\left<a\right>\Big{(}", "⟨a⟩("),
        (r"\color{#0a0}\large a\hspace*{1em}\mbox{b}\pmb c\root3\of d", "abcd3"),
        (r"\operatorname{lca_2}\verb|a_{b|\textcircled{2}\smash[b]{c}", "lca2a_{b2c"),
        (r"\newcommand{\R}[2][k]{#1+#2}\R{a}\R[b]c", "k+ab+c"),
        (r"\def\a#1{(#1)}\let\b\a\DeclareMathOperator*{\m}{mex}\b{\m}", "(mex)"),
    ],
)
def test_what_mathjax_shows(tex, shown):
    assert signs(f"$${tex}$$") == shown


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (r"So \(g_1 + h_1\) and \(n\).", 2),
        ("\\[\na\n- b\n\\]", 1),
        (r"\[ x^2 \]", 1),
        (r"5$\times$3", 1),
        ("Then\n\\begin{align*}\na &= b \\\\\n- c\n\\end{align*}\nand so on.", 1),
        (r"The $(i+1)$th, and $ a \le b $.", 2),
        (r"As \[1\] says, $ cd C:\users $ fails.", 0),
    ],
)
def test_other_delimiters(text, count):
    document = page(text)
    assert (document.problems, document.html.count("<math")) == ([], count)


@pytest.mark.parametrize("last", ["", r"\\ "])
def test_a_full_stop_after_numbered_rows_stands_in_the_last(last):
    assert signs(rf"$$\begin{{align}}a&=b{last}\end{{align}}.$$") == "a=b.(1)"
    assert "</mtable></math>" in page(rf"$$\begin{{align*}}a{last}\end{{align*}}.$$").html


def test_a_macro_lasts_for_its_page():
    assert signs(r"$\newcommand{\c}{\d\d}$ $\c$", macros={"d": "x"}) == "xx"
    assert page(r"$\c$").problems


def test_no_formula_crashes_the_converter():
    pieces = r"{ } ^ _ & $ # [ ] a \\ \text \begin{aligned} \end{aligned} \begin \end \limits \tag"
    pieces += r" \label \def \newcommand \x \left \color \verb \unicode \root \ref \let \sqrt \rule"
    rng = random.Random(0)
    formulas = [" ".join(rng.choices(pieces.split(), k=rng.randint(1, 9))) for _ in range(2000)]
    formulas.append(r"\def\a{" + r"\hat" * 60 + r"}\def\b{" + r"\a" * 60 + r"}\b x")
    for tex in formulas:
        document = page(f"```math\n{tex}\n```")
        assert ("mistake" in document.html) == bool(document.problems), tex
