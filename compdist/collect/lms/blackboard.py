"""Blackboard: Lab 3_aokafor_attempt_2026-10-05-23-41-07_main.py"""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from compdist.collect.limits import MEGABYTE
from compdist.collect.lms.uploads import Upload, as_record, text_of
from compdist.collect.nodes import Node
from compdist.collect.people import Identity

_NAME = r"(?s)(?P<head>.+?_.+?)_[^_]+_(?P<attempt>\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt)|_(?P<file>.+)|\.\w+)?"
_RECEIPT_NAME = r"[^:\n]{1,30}: *(?P<name>.{0,200}?) \((?P<login>[^()\n]+)\)\s"


def uploads(entries: Sequence[Node]) -> list[Upload]:
    dated = (node for node in entries if node.name.count("-") >= 5)
    matches = [(node, match) for node in dated if (match := re.fullmatch(_NAME, node.name))]
    # Both the title and the user name may hold underscores. Receipts spell the user name; all share the title.
    heads = {match["head"] for _, match in matches}
    title = os.path.commonprefix(sorted(heads)).rpartition("_")[0]  # noqa: RUF071
    logins = {head: head[len(title) + 1 :] if title else head.rpartition("_")[2] for head in heads}
    names = {}
    for node, match in matches:
        receipt = match["receipt"] and re.match(_RECEIPT_NAME, text_of(node, MEGABYTE))
        if receipt and match["head"].endswith(f"_{receipt['login']}"):
            logins[match["head"]], names[match["head"]] = receipt["login"], receipt["name"]
    matched = []
    for node, match in matches:
        login = logins[match["head"]] or match["head"]
        known_as = tuple(filter(None, (login, names.get(match["head"]))))
        named = as_record(node) if match["receipt"] else replace(node, name=match["file"] or node.name)
        matched.append(Upload(named, Identity(login, "", (f"login:{login.lower()}",), known_as), match["attempt"]))
    return matched
