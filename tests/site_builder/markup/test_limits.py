import pytest

from tests.site_builder.markup.helpers import page

NESTED = {
    "quotes": lambda depth: "> " * depth + "a",
    "lists": lambda depth: "- " * depth + "a",
    "emphasis": lambda depth: "*a " * depth + "a* " * depth,
}


@pytest.mark.parametrize("kind", NESTED)
def test_nesting(kind):
    assert page(NESTED[kind](32)).problems == []
    for depth in (33, 2000):
        [problem] = page("a\n\n" + NESTED[kind](depth)).problems
        assert (problem.line, problem.message) == (3, "This is nested more than 32 deep.")


def test_both_kinds_of_nesting_at_once():
    assert page("- " * 32 + NESTED["emphasis"](32)).html.count("<em>") == 32


def test_a_long_paragraph_is_refused():
    assert page("a" * 20_000).problems == []
    [problem] = page("a\n\n" + "[a](" * 250_000).problems
    assert problem.line == 3
    assert problem.message == "This paragraph is longer than 20,000 characters."


def test_long_lists_tables_and_code_are_not():
    document = page(
        "- item\n" * 4000 + "\na|b\n-|-\n" + "one|two\n" * 4000 + "```\n" + "x\n" * 20_000
    )
    assert document.problems == []
    assert document.html.count("<li>") == document.html.count("<td>one") == 4000


def test_a_table_of_padding_is_refused():
    [problem] = page("a|" * 2000 + "\n" + "-|" * 2000 + "\n" + "a\n" * 2000).problems
    assert problem.message == "Most cells of this table are missing."
