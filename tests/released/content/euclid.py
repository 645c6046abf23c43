from pathlib import Path

from stepthrough import Annotated, Cell, Choice, Program, Readout, demo


@demo
def watch(code: Annotated[Program, Cell()], pair: Annotated[str, Choice("big", "small")] = "big"):
    variables = Readout("a", "b")
    numbers = map(int, Path(f"pairs/{pair}.txt").read_text().split())
    answer, moments = code.trace(code["gcd"], *numbers)
    for moment in moments:
        for name, value in moment.variables.items():
            variables[name] = value
        code.mark(moment.line)
        yield f"About to run: {moment.text}"
    yield f"The answer is {answer}."
    return answer
