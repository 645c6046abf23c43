import pytest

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
    assert tex in document.summary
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
        (r"\def\a#1{\a{#1#1}}\a x", "A formula cannot define macros."),
    ],
    ids=["long", "macro"],
)
def test_tex_that_would_exhaust_the_converter(tex, message):
    assert [problem.message for problem in page(f"$${tex}$$").problems] == [message]
