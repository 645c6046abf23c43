"""Square maps, as one byte per cell: 1 is open ground and 0 is wall."""

from random import Random


def clear(cells, size, top, left, height, width):
    width = min(width, size - left)
    for row in range(top, min(top + height, size)):
        cells[row * size + left : row * size + left + width] = b"\1" * width


def rooms(size, seed):
    """Rooms with a door in most walls, and in every wall along the top and the right."""
    random, cells = Random(seed), bytearray(size * size)
    pitch = 16 if size < 256 else 32
    for top in range(0, size, pitch):
        for left in range(0, size, pitch):
            clear(cells, size, top + 1, left + 1, pitch - 1, pitch - 1)
            if left and (top == 0 or random.random() < 0.75):
                clear(cells, size, top + random.randrange(1, pitch - 3), left, 3, 1)
            if top and (left + pitch >= size or random.random() < 0.75):
                clear(cells, size, top, left + random.randrange(1, pitch - 3), 1, 3)
    return bytes(cells)


def maze(size, seed):
    """Corridors dug by a depth-first walk, so that one route joins any two places."""
    random, cells = Random(seed), bytearray(size * size)
    pitch = 8 if size < 512 else 16
    count, wall = size // pitch, pitch // 8
    trail, seen = [(0, 0)], {(0, 0)}
    while trail:
        row, column = trail[-1]
        around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        fresh = [
            (r, c) for r, c in around if 0 <= r < count and 0 <= c < count and (r, c) not in seen
        ]
        if not fresh:
            trail.pop()
            continue
        r, c = random.choice(fresh)
        top, left = min(row, r) * pitch + wall, min(column, c) * pitch + wall
        height, width = (1 + abs(row - r)) * pitch - wall, (1 + abs(column - c)) * pitch - wall
        clear(cells, size, top, left, height, width)
        seen.add((r, c))
        trail.append((r, c))
    return bytes(cells)


def caves(size, seed):
    """Coarse noise with one tunnel through it, doubled and smoothed until it is large enough."""
    random, side = Random(seed), 24 if size < 256 else 32
    cells = bytearray(random.random() < 0.52 for _ in range(side * side))
    cells = bytearray(smooth(cells, side))
    row = column = side // 10
    while min(row, column) < side * 0.9:
        clear(cells, side, row, column, 2, 2)
        down = column >= side * 0.9 or (row < side * 0.9 and random.random() < 0.5)
        for _ in range(min(5, side - (row if down else column))):
            row, column = row + down, column + (not down)
            clear(cells, side, min(row, side - 2), min(column, side - 2), 2, 2)
    while side < size:
        wide = bytearray(2 * len(cells))
        wide[::2] = wide[1::2] = cells
        side *= 2
        cells = bytearray().join(wide[at : at + side] * 2 for at in range(0, len(wide), side))
        for _ in range(side * side // 10):
            cells[int(random.random() * len(cells))] ^= 1
        cells = smooth(smooth(cells, side), side)
    return bytes(cells)


def smooth(cells, side):
    """Each cell joins the majority of the nine around it. One big integer adds them all at once."""
    grid = int.from_bytes(cells) << 8 * (side + 1)
    sums = sum(grid >> 8 * (row * side + column) for row in range(3) for column in range(3))
    counts = sums.to_bytes(len(cells) + side + 1)[side + 1 :]
    return counts.translate(bytes(count >= 5 for count in range(256)))


MAKERS = {"rooms": rooms, "maze": maze, "caves": caves}
