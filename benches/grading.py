"""Times `mazetrace grade` beside a bare parallel loop that only builds and runs the programs.

    python3 benches/grading.py target/release/mazetrace

The loop has no limits, no containment and no verdicts. It builds with the same flags, and finds
each tool once, behind any shim, as `grade` does. The target is at most 1.25 times its time.
"""

import argparse
import csv
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
CORRECT = {
    "C": FIXTURES / "class/bo.c",
    "Python": FIXTURES / "class/ada.py",
    "Java": FIXTURES / "class/chen/Maze.java",
}
CLASSES = {name: [source] for name, source in CORRECT.items()} | {"mixed": [*CORRECT.values()]}
JVM = ["-Xms16m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
JOBS = os.cpu_count() or 1


def build(source: Path, folder: str) -> list[str]:
    """Gives the command that runs the program."""
    if source.suffix == ".c":
        program = f"{folder}/program"
        flags = ["-O0", "-w", "-pipe", "-pthread"]
        subprocess.run(["gcc", *flags, source, "-o", program, "-lm"], check=True)
        return [program]
    if source.suffix == ".java":
        flags = [f"-J{flag}" for flag in JVM]
        subprocess.run(["javac", *flags, "-proc:none", "-d", folder, source], check=True)
        return ["java", *JVM, "-cp", folder, source.stem]
    return [sys.executable, str(source)]


def run_bare(sources: list[Path], inputs: list[bytes]) -> None:
    def run_one(source: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command = build(source, folder)
            for maze in inputs:
                subprocess.run(command, input=maze, stdout=subprocess.PIPE, check=True)

    with ThreadPoolExecutor(JOBS) as pool:
        list(pool.map(run_one, sources))


def grade(program: str, folder: Path) -> None:
    options = ["--fixtures", str(FIXTURES / "assignment"), "--jobs", str(JOBS)]
    command = [program, "grade", str(folder / "class"), "-o", str(folder / "grades"), *options]
    subprocess.run(command, capture_output=True, check=True)


def hand_in(folder: Path, programs: list[Path], size: int) -> list[Path]:
    sources = []
    for number in range(size):
        own = folder / "class" / f"student{number}"
        own.mkdir(parents=True)
        sources.append(Path(shutil.copy(programs[number % len(programs)], own)))
    return sources


def seconds(work: Callable[[], None]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(program: str, name: str, size: int, runs: int, inputs: list[bytes]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sources = hand_in(folder, CLASSES[name], size)
        works = [partial(grade, program, folder), partial(run_bare, sources, inputs)]
        # In turns, so that a change in the machine's load falls on both.
        turns = [[seconds(work) for work in works] for _ in range(runs)]
        with (folder / "grades/grades.csv").open(encoding="utf-8-sig") as sheet:
            if [row["status"] for row in csv.DictReader(sheet)] != ["passed"] * size:
                sys.exit(f"a correct {name} program did not pass")
    ours, bare = (statistics.median(times) for times in zip(*turns, strict=True))
    return f"| {name} | {size} | {ours:.2f} s | {bare:.2f} s | {ours / bare:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of mazetrace")
    parser.add_argument("--sizes", type=int, nargs="+", default=[20, 200])
    parser.add_argument("--classes", choices=CLASSES, nargs="+", default=["C", "Python", "mixed"])
    parser.add_argument("--runs", type=int, default=1, help="the median of this many is shown")
    arguments = parser.parse_args()
    inputs = [path.read_bytes() for path in sorted((FIXTURES / "assignment/mazes").iterdir())]
    if not inputs:
        sys.exit("fixtures/assignment has no mazes")
    print("| Programs | Submissions | `grade` | Bare loop | Ratio |")
    print("|---|--:|--:|--:|--:|")
    for name in arguments.classes:
        for size in arguments.sizes:
            print(measure(arguments.program, name, size, arguments.runs, inputs), flush=True)


if __name__ == "__main__":
    main()
