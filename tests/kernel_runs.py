"""Runs that reach every kernel. `python kernel_runs.py plain|installed FOLDER` prints what they gave, as JSON."""

import cProfile
import json
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path


class KernelsFromSource:
    """An import hook that passes over compiled kernels, as if there had been no compiler."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name.startswith("compdist.") and name.endswith("_kernel"):
            return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)
        return None


def runs(folder):
    """The results by name. A new kernel needs a run here that calls it."""
    from material import CLASS, ESSAYS, STARTER, SUSPECT, essay, essays, reworded
    from support import EXAMPLES, write_tree

    import compdist

    write_tree(
        folder, {**essays(80, 60, "library"), "lifted.txt": essay("own", 60) + essay(7, 60) + reworded(essay(9, 60))}
    )
    options = {"jobs": 1, "no_cache": True}
    return {
        "scan": compdist.scan(CLASS, base=STARTER, top=4, **options),
        "compare": compdist.compare(CLASS / "ada", CLASS / "ben", **options),
        "check": compdist.check(SUSPECT, against=ESSAYS, **options),
        "search": compdist.check(folder / "lifted.txt", against=folder / "library", top=3, **options),
        "intrinsic": compdist.intrinsic(EXAMPLES / "memoir.txt", **options),
        "matrix": compdist.matrix(ESSAYS, measure="fcd", **options),
        "classify": compdist.classify(EXAMPLES / "letters", classes=EXAMPLES / "languages", **options),
    }


def main(build, folder):
    if build == "plain":
        sys.meta_path.insert(0, KernelsFromSource)
    from compdist.render.formats import render

    with cProfile.Profile(builtins=False) as profile:
        results = runs(Path(folder))
    report = {
        "results": {name: json.loads(render(result, "json")) for name, result in results.items()},
        "files": {name: module.__file__ for name, module in sys.modules.items() if name.endswith("_kernel")},
        "interpreted": [(Path(call.code.co_filename).name, call.code.co_name) for call in profile.getstats()],
    }
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
