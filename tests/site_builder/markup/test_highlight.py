import random
from pathlib import Path

import pytest

from site_builder import markup
from site_builder.markup.highlight import highlight_lines
from tests.site_builder.markup.helpers import page


def test_a_fence():
    assert page("```python\nif a(b):\n\t'<'\n```").html == (
        '<div class="code"><pre tabindex="0"><code class="language-python">'
        '<span class="k">if</span> a(b):\n\t<span class="s1">\'&lt;\'</span>\n</code></pre></div>'
    )


def test_each_line_stands_alone():
    lines = highlight_lines('\na = """b\n\nc"""\n\n', "python")
    assert lines == [
        "",
        'a <span class="o">=</span> <span class="s2">"""b</span>',
        "",
        '<span class="s2">c"""</span>',
        "",
    ]


@pytest.mark.parametrize("language", ["", "nosuch", "text"])
def test_plain_code(language):
    assert highlight_lines("{{ a }}\n</script>", language) == ["{{ a }}", "&lt;/script&gt;"]


def test_the_language_stays_text():
    assert 'class="language-&quot;&gt;"' in page('```">\n```').html


def test_the_python_short_cut_changes_no_colour():
    """The name `python3` reaches Pygments' own lexer."""
    sources = [path.read_text("utf-8") for path in Path(markup.__file__).parent.glob("*.py")]
    words = [*"\n\n   (),:=.-*@1", "a", "é", "r", "f", "'s'", '"""d"""', "match", "len", "def", "_"]
    sources += ["".join(random.Random(seed).choices(words, k=12)) for seed in range(1000)]
    for source in sources:
        assert highlight_lines(source, "python") == highlight_lines(source, "python3"), source
