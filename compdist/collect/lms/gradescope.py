"""Gradescope: submission_287001122/, named by submission_metadata.yml"""

import re
from collections.abc import Sequence
from typing import Any

from compdist.collect.limits import DOCUMENT_BYTES
from compdist.collect.lms.uploads import Upload, as_record, text_of
from compdist.collect.nodes import Node
from compdist.collect.people import Identity

_RECORD = "submission_metadata.yml"


def uploads(entries: Sequence[Node]) -> list[Upload]:
    record = next((node for node in entries if node.name == _RECORD and node.read), None)
    if record is None:
        return []
    submitters = _submitters(text_of(record, DOCUMENT_BYTES))
    matched = [Upload(as_record(record), None)]
    for node in entries:
        if people := submitters.get(node.name):
            known_as = [value for person in people for key in (":name", ":sid", ":email") if (value := person.get(key))]
            keys = [f"{key[1:]}:{value.lower()}" for p in people for key in (":sid", ":email") if (value := p.get(key))]
            name = " and ".join(person.get(":name") or person.get(":email") or node.name for person in people)
            number = node.name.removeprefix("submission_")
            matched.append(Upload(node, Identity(name, number, tuple(keys), (*known_as, number))))
        elif node.name.startswith("submission_") and node is not record:
            matched.append(Upload(node, Identity(node.name)))
    return matched


def _submitters(metadata: str) -> dict[str, list[dict[str, str]]]:
    """The file also holds every test's output for every attempt, so only the lists of submitters are parsed."""
    import yaml

    match = {}
    for part in re.split(r"^(?=[^\s#-])", metadata.replace("\r\n", "\n"), flags=re.MULTILINE):
        listed = re.search(r"^( +):submitters: *\n((?:\1[- ].*(?:\n|\Z))+)", part, re.MULTILINE)
        try:
            # The base loader builds only strings, so it runs nothing and keeps the zeros of "007".
            people: Any = yaml.load(listed[2], yaml.BaseLoader) if listed else None
        except (yaml.YAMLError, RecursionError):
            continue
        if isinstance(people, list):
            persons = [person for person in people if isinstance(person, dict)]
            entry = part.partition(":")[0].strip("'\"")
            match[entry] = [{key: value for key, value in p.items() if isinstance(value, str)} for p in persons]
    return match
