"""Seeds single faults in right programs, and counts how often `check` names the true line.

    python3 benches/blame.py BIN [PROGRAM...] [--each N] [--seed S]

A program's first line may give the flags for `check`, as `# check: --require count`. The true line
is the one that was changed. For a statement that was removed, it is either line beside the gap, or
the statement that it pairs with, such as the mark of a restore.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RIGHT = Path(__file__).parent.parent / "fixtures/blame/right"
REMOVED = "removed statement"
# A kind of slip, what it changes, and what it makes of it.
SLIPS = [
    ("bound", r"(?<=\w) < (?=[A-Za-z])", " <= "),
    ("bound", r"(?<=\w) >= (?=\w)", " > "),
    ("bound", r"(?<=\w) < 0", " <= 0"),
    ("bound", r"0 <= ", "0 < "),
    ("bound", r"\w+ (< 0 (\|\||or)|>=? 0 (&&|and)) ", ""),
    ("bound", r" < 4;", " < 3;"),
    ("rows and columns", r"\bcols\b", "rows"),
    ("rows and columns", r"\bm\b", "n"),
    ("rows and columns", r"\[(\w+)\]\[([a-z]\w*)\]", r"[\2][\1]"),
    ("rows and columns", r"(&?(?:rows|n)), (&?(?:cols|m))\b", r"\2, \1"),
    ("offset", r"(?<=[({ ])-1(?=[,})])", "1"),
    ("offset", r"(?<=[({ ])0, 1(?=[,})])", "1, 1"),
    ("offset", r"\b([a-z]) - 1(?=[,)])", r"\1 + 1"),
    ("offset", r"\+ d([yc])\b", lambda m: "+ d" + {"y": "x", "c": "r"}[m[1]]),
    ("goal", r"(== [\w.\[\]]+) - 1", r"\1"),
    ("goal", r"(== [\w.]+ - 1) &&", r"\1 ||"),
    ("goal", r"(== \w+ - 1) and", r"\1 or"),
    ("symbol", r"(\] == ['\"]?)1", r"\g<1>0"),
    ("symbol", r"(\] ?=? ?= ['\"]?)0", r"\g<1>1"),
    ("symbol", r"(\] = ['\"]?)1", r"\g<1>0"),
    ("symbol", r"(\] = )([fF])alse", lambda m: m[1] + {"f": "true", "F": "True"}[m[2]]),
    ("symbol", r"(\] = )([tT])rue", lambda m: m[1] + {"t": "false", "T": "False"}[m[2]]),
    ("test of the marks", r" (&& !|and not )\w+\[\w+\]\[\w+\]| or \(\w+, \w+\) in \w+", ""),
    ("early end", r"^( +)if (?=.*\w\(\w+ ?[-+,].*;$)", r"\1else if "),
    (
        "early end",
        r"^( +)(?=(walk|search|dfs|visit|explore|solve)\(\w+ ?[-+,].*\);?$)(?!.*\(0, 0)",
        r"\1return ",
    ),
    ("alias", r"list\((\w+)\)\)|(\w+)\[:\]\)", r"\1\2)"),
    ("counter", r"\b(count|total)( = 0|\+\+| \+= 1)", r"\1 = 1"),
    ("counter", r"(\]|steps|depth) \+ 1(?=[;)]|$)", r"\1 + 2"),
    ("input", r"\(int ([ij]) = 0", r"(int \1 = 1"),
    (REMOVED, r"^ +[\w.]+(\[\w+\]\[\w+\] = [\w']+|\.(?!print)\w+\(.*\)|\+\+|--);?$", ""),
    (REMOVED, r"^ +(if \(.*)?\w+\(\w+( [-+] 1, \w+|, \w+ [-+] 1)\).*$", ""),
]


@dataclass
class Seeded:
    program: Path
    kind: str
    number: int
    text: str
    true_lines: set[int]


def beside_gap(lines: list[str], index: int) -> set[int]:
    name = re.findall(r"\w+", lines[index])[0]
    changes = re.compile(rf"\s+{name}(\[.*\] = |\.\w+\(|\+\+|--)")
    code = [other for other, line in enumerate(lines) if line.strip(" {}")]
    near = [other for other in code if other < index][-1:] + [
        other for other in code if other > index
    ][:1]
    pairs = [other for other in code if changes.match(lines[other])]
    return {other + 1 for other in [index - 1, index + 1, *near, *pairs]}


def faults_of(program: Path) -> Iterator[Seeded]:
    lines = program.read_text().split("\n")
    for kind, pattern, change in SLIPS:
        for index, line in enumerate(lines):
            for match in re.finditer(pattern, line):
                new = change(match) if callable(change) else match.expand(str(change))
                changed = line[: match.start()] + new + line[match.end() :]
                text = "\n".join([*lines[:index], changed, *lines[index + 1 :]])
                true_lines = beside_gap(lines, index) if kind == REMOVED else {index + 1}
                if changed != line:
                    yield Seeded(program, kind, index + 1, text, true_lines)


def check(binary: str, program: Path, text: str) -> Any:
    flags = text.split("\n")[0].partition("check:")[2].split()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, program.name)
        path.write_text(text)
        command = [binary, "check", str(path), "--json", *flags]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("programs", nargs="*", type=Path, default=sorted(RIGHT.iterdir()))
    parser.add_argument("--each", type=int, default=20, help="faults to a program")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    chosen = []
    for program in options.programs:
        report = check(options.binary, program, program.read_text())
        assert report["passed"] and not report["faults"], f"{program} is not right"
        faults = list(faults_of(program))
        random.Random(options.seed).shuffle(faults)
        chosen += faults[: options.each]

    tally: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        reports = pool.map(lambda fault: check(options.binary, fault.program, fault.text), chosen)
        for fault, report in zip(chosen, reports, strict=True):
            hits = [given["line"] in fault.true_lines for given in report["faults"]]
            if report["smallest"] is None:
                tally["harmless, or do not build"] += 1
                tally["of those, given a line"] += bool(hits)
                continue
            outcome = (
                "first"
                if hits[:1] == [True]
                else "later"
                if any(hits)
                else "missed"
                if hits
                else "silent"
            )
            tally.update(["fail", outcome])
            if outcome != "first" or options.verbose:
                changed = fault.text.split("\n")[fault.number - 1].strip() or REMOVED
                print(
                    f"{outcome:6} {fault.program.name}:{fault.number} {changed}", report["mistakes"]
                )
                for given in report["faults"][:1]:
                    print(
                        "      ",
                        [each["line"] for each in report["faults"]],
                        given["reason"],
                        flush=True,
                    )
    print(dict(tally))
    among_three = tally["first"] + tally["later"]
    print(
        f"first: {tally['first'] / tally['fail']:.0%}; among three: {among_three / tally['fail']:.0%}"
    )


if __name__ == "__main__":
    main()
