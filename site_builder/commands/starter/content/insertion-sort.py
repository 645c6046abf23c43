from stepthrough import Annotated, Bars, Button, Slider, demo, shuffled


@demo
def insertion_sort(
    size: Annotated[int, Slider(4, 40)] = 12,
    seed: Annotated[int, Button("Shuffle")] = 0,
):
    bars = Bars(shuffled(size, seed))
    bars.paint(0, "good")
    yield "The first value is a sorted run by itself."
    for end in range(1, size):
        at = end
        bars.paint(at, "current")
        yield f"Take {bars[at]}."
        while at > 0 and bars[at - 1] > bars[at]:
            bars.swap(at - 1, at)
            at -= 1
            yield f"{bars[at]} is less than {bars[at + 1]}, so they swap."
        bars.paint(at, "good")
    yield "Every value is in its place."
