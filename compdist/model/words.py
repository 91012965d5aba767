"""Numbers and lists as people say them, and what every format says of skipped files."""

from collections.abc import Iterable, Sequence

from compdist.model.inputs import ROUTINE_REASONS, Skipped

_NAMES_IN_A_NOTE = 4


def count(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def percent(share: float) -> str:
    """Never 0% for some, nor 100% for not all."""
    rounded = round(share * 100)
    return "<1%" if rounded == 0 and share > 0 else f"{min(rounded, 99) if share < 1 else rounded}%"


def byte_size(size: float) -> str:
    for unit in ("bytes", "kB", "MB"):
        if size < 1000:
            return f"{size:.0f} {unit}"
        size /= 1000
    return f"{size:.1f} GB"


def listed(names: Sequence[str], most: int | None = None) -> str:
    if most is not None and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    separator = "; " if any(", " in name for name in names) else ", "  # "Low, Abe" is one name
    return " and ".join(filter(None, [separator.join(names[:-1]), *names[-1:]]))


def some_of(names: Iterable[str]) -> str:
    """The first few distinct names, for a note or an error."""
    return listed(list(dict.fromkeys(names)), _NAMES_IN_A_NOTE)


def by_reason(skipped: Iterable[Skipped]) -> dict[str, list[str]]:
    """The paths of each cause. Causes that may have cost someone's work come first."""
    paths: dict[str, list[str]] = {}
    for one in skipped:
        paths.setdefault(str(one.reason), []).append(one.path)
    return dict(sorted(paths.items(), key=lambda item: (item[0] in ROUTINE_REASONS, -len(item[1]), item[0])))
