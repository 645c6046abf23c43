"""What the kernel is asked, and what it answers.

Python starts clean, and a run is a list of actions: `Open`, any cells, and then one more. Nothing
else reaches it, so the same list always gives the same answer, in the build and in a browser.
`python -m bundling` writes the page's share of these types as TypeScript.
"""

from typing import Any, Literal, NotRequired, TypedDict

from ..core.recording import Script as Script

CONTENT = "/content"  # Where an article's code finds the project's content.
BUILD_SEED = "0" * 32  # Leaves the generators as they are. A Run's seed is just as long.
# Text to YAML 1.2, but plain enough where only true or false would do.
FLAG_WORDS = {"yes": True, "on": True, "no": False, "off": False}
BUILT_IN_DEMOS = ("grid", "graph", "race")
TRACE_DEMO = "python trace"  # No author's demo can have this name.
SHAPES = ("array", "bars", "table", "mapping", "set", "chain", "tree", "graph", "digraph", "object")


class Frame(TypedDict):
    """A line of a cell, by its id, or else of a file, by its path in the content folder."""

    cell: str
    file: str
    line: int
    function: str


class Failure(TypedDict):
    message: str
    frames: list[Frame]  # The author's and the reader's own; innermost last.
    report: NotRequired[str]  # As the last cell to have run should show it.
    input: NotRequired[str]  # The input at fault, if it was refused.
    edit: NotRequired[int]  # The edit at fault, if one could not be made.


class Answer(TypedDict):
    """Either failures, or the result that the action's docstring names."""

    result: Any
    failures: list[Failure]


class Output(TypedDict):
    """Something printed or shown, which is sent as it comes, before the answer.

    A block stands alone. Text and typed input run on, and `open` replaces the last `open`.
    """

    kind: Literal["text", "typed", "block"]
    markup: str
    open: NotRequired[str]  # The line that is still being written.


# What a page asks, and the build too.


class Open(TypedDict):
    """Enter an article's folder, and load its Python file if `module` names one. Gives True."""

    kind: Literal["open"]
    folder: str
    module: str
    imports: list[str]  # Loaded now if they can be, so that no later action waits for them.
    texts: NotRequired[dict[str, str]]  # Entries of the catalogue, in the page's language.


class CheckCode(TypedDict):
    """One of the checks in `source`, counted from 0."""

    source: str
    number: int
    solution: str  # If a check compares with it.
    allowed: list[str] | None  # See `checks/witness.py`.


class Verdict(TypedDict):
    title: str
    passed: bool
    message: str
    facts: list[tuple[str, str]]  # Such as the call, and what came back.
    line: int  # Of the reader's code, if one is at fault.
    liberties: list[str]
    can_step: bool
    is_fatal: bool  # The code failed by itself, so the other checks would say the same.


class CellCode(TypedDict):
    id: str
    source: str
    inputs: list[str | None]  # The lines that it will read; None ends the input.
    seed: str  # For new random numbers, unless it is BUILD_SEED.
    may_fail: bool  # If it raises, the cells below still run.
    skip: NotRequired[list[str]]  # If given, it is traced as it runs, over these functions.
    check: NotRequired[CheckCode]  # If given, that runs on it, and is what is traced.


class RunCell(TypedDict):
    """Gives `Ran`. What the cell defines stays for the actions after it."""

    kind: Literal["cell"]
    cell: CellCode


class Ran(TypedDict):
    is_waiting: bool  # It stopped where it asked for one more line.
    drew: bool  # It used its seed.
    raised: NotRequired[Failure]  # Only if it `may_fail`.
    verdict: NotRequired[Verdict]


class Typing(TypedDict):
    """Inputs as widgets or a link spell them. `NAME.PART` is a use of one part of a widget."""

    kind: Literal["control", "link"]
    texts: dict[str, str]


class Pointing(TypedDict):
    kind: Literal["click", "drag"]
    path: list[tuple[float, float]]
    key: Any
    picture: int
    input: NotRequired[str]  # If that picture is the editor of an input.


class Setup(TypedDict):
    """A demo and its inputs. One that is tied to a cell gets that cell and those before it."""

    demo: str
    inputs: dict[str, Any]
    programs: dict[str, list[CellCode]]


class Draw(Setup):
    """Make the edits and run the demo. Gives `Drawing` or `Still`, by `form`."""

    kind: Literal["draw"]
    edits: list[Typing | Pointing]
    form: Literal["drawing", "still"]


class Drawing(TypedDict):
    """Its arrays follow the answer as bytes."""

    changes: list[dict[str, Any]]  # What each edit did to the inputs.
    markup: str
    script: Script


class Still(TypedDict):
    """A drawing for a page to hold, which also shows with no player."""

    markup: str
    script: Script
    buffers: list[list[int]]
    sentence: str
    poster: str
    wide: bool


PageAction = Open | RunCell | Draw

# What only the build asks.


class Describe(TypedDict):
    """Check a demo fence's options. Gives `Description`."""

    kind: Literal["describe"]
    demo: str
    options: dict[str, tuple[Any, str | None]]  # As YAML reads each, and as typed.
    cell_names: list[str]
    file: str  # Where the article's demos belong, for messages.


class Description(TypedDict):
    inputs: dict[str, Any]
    tied: dict[str, str]  # For each input that takes a cell, the cell's name.
    widgets: list[dict[str, Any]]  # For the widget template.
    gestures: list[str]
    unlinked: list[str]
    replay: bool
    step: int | None  # The one to open on.
    practice: bool


class Prepare(Setup):
    """Make one edit and run the demo. Gives `Prepared`."""

    kind: Literal["prepare"]
    edit: Typing
    limit: int  # In bytes, for the packed drawing.
    unless: list[Typing]  # If one of these leads to the same inputs, the demo is not run.


class Prepared(TypedDict):
    steps: int  # 0 if it was not run.
    changes: dict[str, Any]
    packed: str  # As base64, for `browser/player/prepared.ts`; "" if it is over the limit.


class ListChecks(TypedDict):
    """Gives `CheckList`."""

    kind: Literal["checks"]
    source: str


class CheckList(TypedDict):
    lines: list[int]
    mistake: NotRequired[tuple[int, str]]  # A line and a message, if it cannot be parsed.


class Evaluate(TypedDict):
    """Gives a value for the prose, as text. `figures` are for `result_of`, by id."""

    kind: Literal["evaluate"]
    expression: str
    figures: dict[str, Setup]


class Survey(TypedDict):
    """Read code without running it. Gives a `Source` for each, and needs no `Open`."""

    kind: Literal["survey"]
    sources: list[str]


class Import(TypedDict):
    module: str
    members: list[str]
    level: int  # Its leading dots.
    line: int
    optional: bool  # Whether the code copes with its failure.


class Statement(TypedDict):
    """A statement at the top level of a source."""

    defines: list[str]  # Empty if it matters whether or not a name is used.
    uses: list[list[str]]  # Each a global name, and the attributes taken from it.
    texts: list[str]  # Those that could be a file's name.
    imports: list[Import]


class Source(TypedDict):
    statements: list[Statement]
    aliases: dict[str, str]  # What `import ... as` has renamed, by its new name.
    mistake: NotRequired[tuple[int, str]]  # A line and a message, if it cannot be parsed.


Action = PageAction | Describe | Prepare | ListChecks | Evaluate | Survey
