"""`demo NAME`: a demo, with its inputs and options as YAML."""

import base64
from typing import Any, ClassVar
from urllib.parse import parse_qsl

import msgspec

from site_builder.problems import BuildError, Problem
from site_builder.python.parts import Part, plain_part
from stepthrough.kernel.protocol import (
    BUILT_IN_DEMOS,
    TRACE_DEMO,
    Describe,
    Description,
    Draw,
    Prepare,
    Prepared,
    Setup,
    Still,
    Typing,
)

from ..live import Live, Question, Reply, Surroundings
from ..results import cleaned
from ..tree import Figure, Node, Url
from .fence import Fence

# A cell this long goes beside the demo that follows it, or the two would not fit one screen.
PAIRED_LINES = 12
# For drawings that are published: packed bytes, and how many single changes a demo may have.
MAX_FOR_PHRASE, MAX_FOR_CHANGE, MAX_CHANGES = 2_000_000, 100_000, 24


class Demo(Live):
    name: str
    options: dict[str, tuple[Any, str | None]]  # As YAML reads each, and as typed.
    option_lines: dict[str, int]

    PLURAL: ClassVar[str] = "demos"
    LIMIT: ClassVar[int] = 200

    def default_id(self, count: int) -> str:
        return self.name

    def imports(self) -> list[str]:
        return ["stepthrough.search"] if self.name in BUILT_IN_DEMOS else []

    def inquiry(self, around: Surroundings) -> Question | None:
        action = Describe(
            kind="describe",
            demo=self.name,
            options=self.options,
            cell_names=list(around.named_cells),
            file=around.module,
        )
        return Question(action, Description, self.line, input_lines=self.option_lines)

    def description(self, around: Surroundings) -> Description:
        found: Description = around.findings[self.number]
        return found

    def setup(self, around: Surroundings) -> Setup:
        description = self.description(around)
        programs = {
            name: around.cells[: around.named_cells[cell]]
            for name, cell in description["tied"].items()
        }
        return Setup(demo=self.name, inputs=description["inputs"], programs=programs)

    def questions(self, around: Surroundings) -> list[Question]:
        """The picture for the page, then one for each phrase that sets it, and for each change."""
        setup, in_page = around.setups[self.id], self._is_live(around)
        after = max(map(len, setup["programs"].values()), default=0)
        still = Draw(kind="draw", **setup, edits=[], form="still")
        lines = self.option_lines
        questions = [Question(still, Still, self.line, after, input_lines=lines, in_page=in_page)]
        drawn = [Typing(kind="link", texts={})]
        for url in around.phrases.get(self.id, ()):
            edit = Typing(kind="link", texts=_texts(url))
            limit = MAX_FOR_PHRASE if edit["texts"] else 0
            trial = Prepare(kind="prepare", **setup, edit=edit, limit=limit, unless=[])
            drawn.append(edit)
            questions.append(Question(trial, Prepared, url.line, after, in_page=in_page))
        for edit in [] if after else _single_changes(self.description(around))[:MAX_CHANGES]:
            alike = [other for other in drawn if other["texts"] in ({}, edit["texts"])]
            spare = Prepare(kind="prepare", **setup, edit=edit, limit=MAX_FOR_CHANGE, unless=alike)
            questions.append(Question(spare, Prepared, self.line, in_page=True, is_spare=True))
        return questions

    def filling(self, around: Surroundings, replies: list[Reply]) -> Node:
        still: Still = replies[0].result
        phrases = around.phrases.get(self.id, [])
        _check_steps(
            phrases, [r.result["steps"] for r in replies[1 : len(phrases) + 1]], around.file
        )
        description = self.description(around)
        setup, is_live = around.setups[self.id], self._is_live(around)
        steps = still["script"]["steps"]
        if (description["step"] or 0) > steps:
            message = f"The step must be from 0 to {steps}, not {description['step']}"
            raise BuildError(Problem(around.file, self.option_lines["step"], message))
        if description["practice"] and not still["script"]["questions"]:
            message = "This demo asks no questions, so there is nothing to practise."
            raise BuildError(Problem(around.file, self.option_lines["practice"], message))
        answers, files = _answers(self.questions(around)[1:], replies[1:], setup)
        is_trace = self.name == TRACE_DEMO
        demo = {
            "is_trace": is_trace,
            "markup": cleaned(still["markup"]),
            "wide": still["wide"],
            "sentence": still["sentence"],
            "longest": max((text for _, text, _ in still["script"]["sentences"]), key=len),
            "linked": bool(phrases),
            "widgets": description["widgets"],
            "live": is_live,
            "player": {
                **setup,
                "step": description["step"],
                "practice": description["practice"],
                "replay": description["replay"],
                "gestures": description["gestures"],
                "unlinked": description["unlinked"],
                "script": still["script"],
                "buffers": still["buffers"],
                "answers": answers,
            },
        }
        tied = [cells[-1] for cells in setup["programs"].values()]
        return Figure(
            self.id,
            "demo.html",
            msgspec.json.encode({"demo": demo}),
            self.caption,
            is_live=is_live,
            takes_phrases=True,
            beside=[
                c["id"] for c in tied if is_trace or len(c["source"].splitlines()) >= PAIRED_LINES
            ],
            answers=files,
            tied=[cell["id"] for cell in tied],
            poster=still["poster"],
        )

    def _is_live(self, around: Surroundings) -> bool:
        description = self.description(around)
        has_controls = description["widgets"] or description["gestures"] or description["tied"]
        return bool(has_controls) or any(map(_texts, around.phrases.get(self.id, ())))


def _texts(phrase: Url) -> dict[str, str]:
    return dict(parse_qsl(phrase.fragment.partition("?")[2], keep_blank_values=True))


def _single_changes(description: Description) -> list[Typing]:
    """Each position of each choice and switch, with the one that it starts in."""
    return [
        Typing(kind="control", texts={widget["name"]: text})
        for widget in description["widgets"]
        if widget["kind"] in ("choice", "switch")
        for text in [value for value, _ in widget["options"]] or ["true", "false"]
    ]


def _answers(
    questions: list[Question], replies: list[Reply], setup: Setup
) -> tuple[list[dict[str, Any]], list[Part]]:
    """As the player takes them, and the files that they name."""
    answers: list[dict[str, Any]] = []
    files = []
    for question, reply in zip(questions, replies, strict=True):
        found: Prepared | None = reply.result
        if question.action["kind"] == "prepare" and found and found["changes"]:
            answers.append({"edit": question.action["edit"], "changes": found["changes"]})
            if found["packed"] and setup["inputs"] | found["changes"] != setup["inputs"]:
                files.append(plain_part("answer", base64.b64decode(found["packed"])))
                answers[-1]["id"] = files[-1].id
    return answers, files


def _check_steps(phrases: list[Url], counts: list[int], file: str) -> None:
    problems = []
    for phrase, steps in zip(phrases, counts, strict=True):
        step = phrase.fragment.partition("?")[0].partition("@")[2].partition("~")[0]
        if step and not (step.isdecimal() and int(step) <= steps):
            message = f"The step must be from 0 to {steps}, not {step}"
            problems.append(Problem(file, phrase.line, message))
    if problems:
        raise BuildError(*problems)


def read(fence: Fence) -> Demo | None:
    match fence.words:
        case ["demo", name]:
            return _demo(name, fence)
        case ["demo", *_]:
            raise fence.mistake(
                "A demo fence takes one name.", "Write ```demo NAME, options below."
            )
        case [first, second, *_] if sorted(first.lower().rstrip("s:")) == sorted("demo"):
            raise fence.misspelt(f"demo {second}")
    return None


def _demo(name: str, fence: Fence) -> Demo:
    from site_builder.project.options import read_options  # YAML is slow to import.

    options = read_options(fence.source, fence.file, fence.line + 1)
    chosen, caption = options.pop("id", None), options.pop("caption", None)
    if caption and caption.text is None:
        raise BuildError(Problem(fence.file, caption.line, "Put the caption in quotes."))
    return Demo(
        name,
        {key: (option.value, option.text) for key, option in options.items()},
        {key: option.line for key, option in options.items()},
        line=fence.line,
        chosen=(chosen.text or "", chosen.line) if chosen else None,
        caption_source=(caption.text, caption.line) if caption and caption.text else None,
    )
