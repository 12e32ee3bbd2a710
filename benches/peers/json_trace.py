"""Writes first-route's events with json.dumps. Usage: json_trace.py MAZE STEPS OUT.json"""

import json
import sys
from pathlib import Path
from typing import TextIO

MOVES = [("right", 0, 1), ("down", 1, 0), ("up", -1, 0), ("left", 0, -1)]


def write_trace(rows: list[str], steps: int, out: TextIO) -> None:
    """For a framed maze whose search is still going after this many steps."""
    verdicts = [["wall" if symbol == "#" else "open" for symbol in row] for row in rows]
    step = 0

    def emit(depth: int, event: str, row: int, col: int, **more: str) -> None:
        nonlocal step
        step += 1
        record = {"step": step, "depth": depth, "event": event, "at": [row, col], **more}
        out.write(json.dumps(record) + (",\n" if step < steps else "]\n"))
        if step == steps:
            sys.exit()

    def search(row: int, col: int, depth: int) -> None:
        emit(depth, "enter", row, col)
        for name, down, right in MOVES:
            verdict = verdicts[row + down][col + right]
            emit(depth, "try_move", row + down, col + right, dir=name, verdict=verdict)
            if verdict == "open":
                verdicts[row][col] = "visited"
                emit(depth, "mark", row, col, value="2")
                search(row + down, col + right, depth + 1)
                verdicts[row][col] = "open"
                emit(depth, "restore", row, col, value="0")
        emit(depth, "leave", row, col)

    out.write("[")
    search(1, 1, 0)


if __name__ == "__main__":
    with open(sys.argv[3], "w") as file:
        write_trace(Path(sys.argv[1]).read_text().split(), int(sys.argv[2]), file)
