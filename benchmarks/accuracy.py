"""Every accuracy figure of docs/accuracy.md. Without a folder of labelled sets, only the scripted disguises run."""

import argparse
from pathlib import Path

import code_accuracy
import course_accuracy
import intrinsic_accuracy
import prose_accuracy

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="holds one folder for each labelled set")
    folder = parser.parse_args().folder
    code_accuracy.main(folder)
    if folder:
        prose_accuracy.main(folder)
        intrinsic_accuracy.main(folder)
        course_accuracy.main(folder)
