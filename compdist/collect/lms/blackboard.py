"""Blackboard: Lab 3_aokafor_attempt_2026-10-05-23-41-07_main.py, and a receipt that ends with the time."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from compdist.collect.limits import MEGABYTE
from compdist.collect.lms.uploads import Upload, as_record, text_of
from compdist.collect.nodes import Node, in_memory
from compdist.collect.people import Identity

TYPED_ANSWER = "answer.html"  # the name under which the text in a receipt is compared, as if the receipt were a folder

_NAME = (
    r"(?s)(?P<head>.+?_.+?)_(?P<word>[^_]+)_(?P<attempt>\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt)|_(?P<file>.+)|\.\w+)?"
)
_ATTEMPT = ("attempt", "poging", "versuch", "intento", "tentative", "tentativa", "tentativo", "forsøk", "försök")
_RECEIPT_NAME = r"[^:\n]{1,30}: *(?P<name>.{0,200}?) \((?P<login>[^()\n]+)\)\s"
# In any language, a receipt has three labelled parts below its header: the typed text, comments and files.
_LABEL = r"\n\n[^:\n<]{1,40} ?: *(?:\n|\Z)"
_PARTS_AFTER_TEXT = 2
_LONGEST_PLACEHOLDER = 150  # "There is no student submission text data for this assignment."


def uploads(entries: Sequence[Node]) -> list[Upload]:
    dated = (node for node in entries if node.name.count("-") >= 5)
    matches = [(node, match) for node in dated if (match := re.fullmatch(_NAME, node.name))]
    # Both the title and the user name may hold underscores. Receipts spell the user name; all share the title.
    heads = {match["head"] for _, match in matches}
    title = os.path.commonprefix(sorted(heads)).rpartition("_")[0]  # noqa: RUF071
    logins = {head: head[len(title) + 1 :] if title else head.rpartition("_")[2] for head in heads}
    names, words = {}, set(_ATTEMPT)
    for node, match in matches:
        receipt = match["receipt"] and re.match(_RECEIPT_NAME, text_of(node, MEGABYTE))
        if receipt and match["head"].endswith(f"_{receipt['login']}"):
            logins[match["head"]], names[match["head"]] = receipt["login"], receipt["name"]
            words.add(match["word"].lower())
    matched = []
    for node, match in matches:
        if match["word"].lower() not in words:  # a plain name with a time in it
            continue
        login = logins[match["head"]] or match["head"]
        owner = Identity(login, "", (f"login:{login.lower()}",), tuple(filter(None, (login, names.get(match["head"])))))
        if match["receipt"]:
            node = typed_answer(node) or as_record(node)
        elif match["file"]:
            node = replace(node, name=match["file"])
        matched.append(Upload(node, owner, match["attempt"]))
    return matched


def typed_answer(receipt: Node) -> Node | None:
    text = text_of(receipt, MEGABYTE).replace("\r\n", "\n")
    labels = list(re.finditer(_LABEL, text))
    if not labels:
        return None
    end = labels[max(1, len(labels) - _PARTS_AFTER_TEXT)].start() if len(labels) > 1 else len(text)
    typed = text[labels[0].end() : end].strip()
    if len(typed) <= _LONGEST_PLACEHOLDER and "<" not in typed:
        return None
    return replace(in_memory(f"{receipt.path}/{TYPED_ANSWER}", typed.encode()), below=f"{receipt.below}/{TYPED_ANSWER}")
