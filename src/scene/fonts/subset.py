"""Cuts chinese.otf from Noto Sans CJK: python3 subset.py NotoSansCJK-Regular.ttc

Needs fonttools. The cut holds all of GB 2312 and the common characters of Big5.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection


def characters(encoding: str, first: int, last: int) -> set[str]:
    decoded = (
        code.to_bytes(2, "big").decode(encoding, "replace") for code in range(first, last + 1)
    )
    return {text for text in decoded if len(text) == 1 and "\u3000" <= text < "\ufff0"}


def main(collection: str) -> None:
    fonts = TTCollection(collection, recalcTimestamp=False).fonts
    font = next(font for font in fonts if font["name"].getDebugName(1) == "Noto Sans CJK SC")
    wanted = characters("gb2312", 0xA1A1, 0xF7FE) | characters("big5", 0xA140, 0xC67E) | set("佇")
    cutter = subset.Subsetter(subset.Options(hinting=False, layout_features=[]))
    cutter.populate(text="".join(wanted))
    cutter.subset(font)
    font.save(Path(__file__).with_name("chinese.otf"))


if __name__ == "__main__":
    main(sys.argv[1])
