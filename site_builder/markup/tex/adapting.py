"""Rewrites what MathJax takes and math-core refuses or misreads, where no macro can."""

import re
from collections.abc import Callable

from ..limits import MAX_NESTING
from .environments import NUMBERED, Environment, read_environment, with_ending_inside
from .tokens import TexError, Tokens, joined, split
from .words import TEXT_COMMANDS, text_formula

# Each stands in the TeX for something that is put into the MathML afterwards.
REFERENCE = "\ue000"
TAG, LABEL, COLOUR = "TAG{}X", "LABEL{}X", "FEDC{:02X}"

SIZED = re.compile(r"\\(?:left|right|middle|[Bb]igg?[lrm]?)")
ANGLES = {"<": r"\langle", ">": r"\rangle", r"\lt": r"\langle", r"\gt": r"\rangle"}
LENGTH = re.compile(r"\s*[-+]?[0-9.]+\s*[a-z]{2}\s*")


class Adapter:
    """For one formula. `accepts` says whether math-core takes a piece of TeX."""

    def __init__(self, accepts: Callable[[str], bool]) -> None:
        self.tags: list[str] = []  # As TeX.
        self.labels: list[str] = []
        self.colours: list[str] = []
        self.references: list[tuple[str, bool]] = []  # With whether it is in brackets.
        self._accepts = accepts
        self._open: list[Environment] = []
        self._marks: list[str] = []  # Tags and labels that wait for a row which can have them.
        self._loose: set[str] = set()  # Any & and \\ outside all environments.
        self._depth = 0

    def adapt(self, tokens: list[str], *, display: bool) -> str:
        self._is_inline = not display
        tex = self._math(with_ending_inside(tokens), outermost=True)
        if "&" in self._loose or (display and self._loose):
            rows = "aligned" if "&" in self._loose else "gathered"
            tex = rf"\begin{{{rows}}}{tex}\end{{{rows}}}"
        if self._marks:
            name = "equation*" if self.tags else "equation"
            tex = rf"\begin{{{name}}}{tex}{''.join(self._marks)}\end{{{name}}}"
        return tex

    def _math(self, typed: list[str], *, outermost: bool = False) -> str:
        self._depth += 1
        if self._depth > 4 * MAX_NESTING:
            raise TexError("Its braces are nested too deep.")
        tokens, floor = Tokens(typed), len(self._open)
        atoms: list[str] = []
        while tokens:
            token = tokens.take()
            if token == "{":
                group = self._group(tokens.until("}"))
                is_argument = atoms and atoms[-1].startswith("\\")
                atoms.append((atoms.pop() if is_argument else "") + group)
            elif token in ("&", r"\\", r"\newline"):
                is_in_rows = len(self._open) > floor
                atoms.append(self._separator(token, tokens, is_in_rows, outermost))
            elif token in (r"\limits", r"\nolimits"):
                self._limits(token, atoms, tokens)
            elif token == r"\begin":
                is_first = outermost and not "".join(atoms).strip() and not self._is_inline
                self._open.append(read_environment(tokens, may_number=is_first))
                atoms.append(self._open[-1].begin)
            elif token == r"\end":
                self._end_last_row(atoms)
                atoms.append(self._end(tokens.word()))
            elif token == r"\mathop":
                atoms.append(token + self._group(tokens.argument()))
                if not self._is_inline and tokens.peek() in ("_", "^"):
                    self._limits(r"\limits", atoms, tokens)
            else:
                atoms.append(self._command(token, tokens) if token[0] in "\\#" else token)
        self._depth -= 1
        return joined(atoms)

    def _group(self, typed: list[str]) -> str:
        return f"{{{self._math(typed)}}}"

    def _separator(self, token: str, tokens: Tokens, is_in_rows: bool, outermost: bool) -> str:
        if token != "&":
            self._drop_length(tokens)
        if is_in_rows:
            while token != "&" and self._open[-1].shuns_empty_rows and tokens.peek() == token:
                tokens.skip(token)
                self._drop_length(tokens)
            return self._open[-1].separator(token)
        if outermost:
            self._loose.add(token)
        return token if outermost else ""

    def _drop_length(self, tokens: Tokens) -> None:
        if (option := tokens.option()) is not None:
            tokens.put([] if LENGTH.fullmatch("".join(option)) else ["[", *option, "]"])

    def _end_last_row(self, atoms: list[str]) -> None:
        """A final `\\\\` begins no row, and a final rule goes under every column."""
        last = next((at for at in reversed(range(len(atoms))) if atoms[at].strip()), None)
        if last is not None and atoms[last] == r"\\":
            atoms[last] = ""
        elif last is not None and atoms[last] == r"\hline" and self._open:
            atoms.append("&" * self._open[-1].most_cells)

    def _end(self, name: str) -> str:
        if not self._open or self._open[-1].typed != name:
            raise TexError(f"There is no \\begin{{{name}}} for this \\end.")
        return self._open.pop().end + self._due_marks()

    def _due_marks(self) -> str:
        if not (self._open and self._open[-1].name.rstrip("*") in NUMBERED):
            return ""
        due, self._marks = "".join(self._marks), []
        return due

    def _limits(self, token: str, atoms: list[str], tokens: Tokens) -> None:
        """MathJax puts limits on anything."""
        while atoms and not atoms[-1].strip():
            atoms.pop()
        if not atoms:
            return
        follows_script = atoms[-2:-1] in (["_"], ["^"])
        if self._accepts(joined([*atoms[-3 if follows_script else -1 :], token])):
            atoms.append(token)
        elif token == r"\limits":
            base = atoms.pop()
            while (script := tokens.peek()) in ("_", "^") and tokens.skip(script):
                command = r"\underset" if script == "_" else r"\overset"
                base = f"{command}{self._group(tokens.argument())}{{{base}}}"
            atoms.append(rf"\mathop{{{base}}}")

    def _command(self, token: str, tokens: Tokens) -> str:
        if token in TEXT_COMMANDS:
            return text_formula(token, tokens.argument(), self._math, self._accepts)
        if SIZED.fullmatch(token):
            delimiter = tokens.word()
            return joined([token, ANGLES.get(delimiter, delimiter)])
        match token[1:]:
            case "" | "\n" | "\t":
                return r"\#" if token == "#" else "\\ " + token[1:]
            case "tag":
                star = "*" * tokens.skip("*")
                self.tags.append(
                    text_formula(r"\text", tokens.argument(), self._math, self._accepts)
                )
                self._marks.append(rf"\tag{star}{{{TAG.format(len(self.tags))}}}")
                return self._due_marks()
            case "label":
                self.labels.append(tokens.word())
                self._marks.append(rf"\label{{{LABEL.format(len(self.labels))}}}")
                return self._due_marks()
            case "ref" | "eqref":
                self.references.append((tokens.word(), token == r"\eqref"))
                return rf"\text{{{REFERENCE}}}"
            case "color":
                return token + self._colour(tokens)
            case "textcolor":  # math-core's takes no model, such as [HTML].
                return rf"{{\color{self._colour(tokens)}{self._math(tokens.argument())}}}"
            case "operatorname":
                star, name = "*" * tokens.skip("*"), self._group(tokens.argument())
                is_plain = self._accepts(token + name)
                return token + star + name if is_plain else rf"\mathop{{\mathrm{name}}}"
            case "hspace":
                tokens.skip("*")
                return rf"\hspace{{{tokens.word().replace('px', 'pt')}}}"
            case "hline":
                while tokens.skip(token):
                    pass
                if self._open and not self._open[-1].name.rstrip("*").endswith(("array", "matrix")):
                    return ""  # math-core has rules only in those.
            case "cfrac":
                tokens.option()
            case "smash" | "bbox":
                tokens.option()
                return ""
            case "rule":
                tokens.option()
                return (rf"\hspace{{{tokens.word()}}}", tokens.argument())[0]
            case "root":
                degree = self._math(tokens.until(r"\of"))
                return rf"\sqrt[{degree}]"
            case "buildrel":
                above = self._group(tokens.until(r"\over"))
                return rf"\stackrel{above}"
            case "unicode" | "textcircled":
                return rf"\text{{{_character(token, tokens.word())}}}"
            case "verb":
                return self._verbatim(tokens)
        return token

    def _colour(self, tokens: Tokens) -> str:
        model, name = tokens.option(), tokens.word()
        typed = f"[{''.join(model)}]{{{name}}}" if model else f"{{{name}}}"
        is_known = not name.islower() and self._accepts(rf"\color{typed}")
        if model or is_known or not re.fullmatch(r"#?[A-Za-z0-9]+", name):
            return typed
        self.colours.append(name)  # The browser knows it, as it does for MathJax.
        return f"[HTML]{{{COLOUR.format(len(self.colours))}}}"

    def _verbatim(self, tokens: Tokens) -> str:
        mark, text = tokens.take(), ""
        while (token := tokens.take()) != mark:
            text += token
        escaped = re.sub(r"[{}$]", r"\\\g<0>", text.replace("\\", r"\textbackslash "))
        return text_formula(r"\texttt", split(escaped), self._math, self._accepts)


def _character(command: str, code: str) -> str:
    try:
        if command == r"\unicode":
            return chr(int(code.replace("x", "0x"), 0))
        return chr(ord("①") + range(1, 21).index(int(code)))
    except (ValueError, OverflowError):
        raise TexError(f"{command} cannot show {code}.") from None
