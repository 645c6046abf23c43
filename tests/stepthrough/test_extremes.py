"""Values that a picture must survive or refuse."""

import pytest

from stepthrough import Bars, Click, Picture, demo, display


def test_huge_numbers_stay_short_and_off_the_picture():
    @demo
    def moving(x=1e28):
        Picture(9, 9).circle(0, 0, 1).move_to(x, 0)

    assert display(3e25) == "3e+25"
    assert "translate(1000000 0)" in moving.run().markup()
    with pytest.raises(ValueError, match="cannot move to"):
        moving.run(x=float("nan"))


def test_rising_bars_record_in_proportion_to_their_changes():
    @demo
    def rising():
        bars = Bars([1] * 300)
        for at in range(300):
            bars[at] = at + 2
            yield

    _, (changes,) = rising.run()._encode()
    assert len(changes) / 3 < 300 * 40  # Rescaling at every step makes 300 * 300.


def test_a_handler_that_returns_no_dict_is_named():
    @demo
    def point(at=(0, 0)):
        pass

    @point.on_click
    def place(click):
        return click.x, click.y

    with pytest.raises(TypeError, match=r"place \(.*test_extremes.py, line \d+\) returned a tuple"):
        point.handle(Click(1, 2))


def test_a_slider_cannot_start_between_its_steps(project):
    module = (
        "from stepthrough import *\n@demo\ndef d(n: Annotated[int, Slider(0, 100, 10)] = 25): pass"
    )
    report = project.write({"a.md": "```demo d\n```", "a.py": module}).refusal()
    assert "a.md:1: For its control, n must be 0 plus a number of steps of 10, not 25" in report
