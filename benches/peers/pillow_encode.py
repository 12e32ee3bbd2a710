"""Prints the CPU seconds that Pillow takes to encode a GIF's finished frames again.

Usage: pillow_encode.py IN.gif OUT.gif RUNS
"""

import sys
import time
import timeit

from PIL import GifImagePlugin, Image, ImageSequence

# Frames that keep their palette need no quantising, which is Pillow's best case.
GifImagePlugin.LOADING_STRATEGY = GifImagePlugin.LoadingStrategy.RGB_AFTER_DIFFERENT_PALETTE_ONLY

source, out, runs = sys.argv[1:]
first, *rest = (frame.copy() for frame in ImageSequence.Iterator(Image.open(source)))


def encode() -> None:
    first.save(out, save_all=True, append_images=rest, optimize=False)


print(min(timeit.repeat(encode, timer=time.process_time, number=1, repeat=int(runs))))
