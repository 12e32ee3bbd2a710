"""Animates a search with Pillow. Usage: pillow_board.py MAZE ALGORITHM FRAMES OUT.gif"""

import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

CELL = 16
OPEN, WALL, MARKED, RESTORED = range(4)
PALETTE = [255, 255, 255, 51, 61, 75, 0, 105, 170, 253, 227, 200]
ORDERS = {
    "all-routes": [(-1, 0), (0, -1), (1, 0), (0, 1)],
    "first-route": [(0, 1), (1, 0), (-1, 0), (0, -1)],
}


def writes_of(rows: list[str], algorithm: str) -> list[tuple[int, int, int]]:
    """Each mark and restore, in a maze with a frame."""
    free = [[symbol != "#" for symbol in row] for row in rows]
    writes = []

    def search(row: int, col: int) -> bool:
        free[row][col] = False
        writes.append((row, col, MARKED))
        if rows[row][col] == "G":
            return algorithm == "first-route"
        for down, right in ORDERS[algorithm]:
            if free[row + down][col + right]:
                if search(row + down, col + right):
                    return True
                free[row + down][col + right] = True
                writes.append((row + down, col + right, RESTORED))
        return False

    sys.setrecursionlimit(100_000)
    search(1, 1)
    return writes


def frames_of(rows: list[str], algorithm: str, count: int) -> Iterator[Image.Image]:
    board = Image.new("P", (len(rows[0]) * CELL, len(rows) * CELL), OPEN)
    board.putpalette(PALETTE)
    pen = ImageDraw.Draw(board)

    def paint(row: int, col: int, color: int) -> None:
        pen.rectangle((col * CELL, row * CELL, col * CELL + CELL - 1, row * CELL + CELL - 1), color)

    for row, symbols in enumerate(rows):
        for col, symbol in enumerate(symbols):
            if symbol == "#":
                paint(row, col, WALL)
    writes = writes_of(rows, algorithm)
    for frame in range(count):
        for write in writes[frame * len(writes) // count : (frame + 1) * len(writes) // count]:
            paint(*write)
        yield board.copy()


if __name__ == "__main__":
    maze, name, wanted, out = sys.argv[1:]
    frames = frames_of(Path(maze).read_text().split(), name, int(wanted))
    next(frames).save(out, save_all=True, append_images=frames, duration=70, optimize=False)
