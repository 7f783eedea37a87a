"""Finds the English and French pairs that are written out in the source."""

import ast
from pathlib import Path
from string import Formatter

ROOT = Path(__file__).parents[2]
FIRST_ARGUMENT = {"Text": 0, "step": 0, "ask": 0, "invalid": 0, "sentence": 0, "Refusal": 1}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def literal_pairs(package):
    """Where each pair is, its English and its French."""
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for pair in _pairs_in(node):
                if len(pair) == 2 and all(isinstance(getattr(part, "value", None), str) for part in pair):
                    yield f"{path.relative_to(ROOT)}:{pair[0].lineno}", pair[0].value, pair[1].value


def _pairs_in(node):
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if name in FIRST_ARGUMENT:
            yield node.args[FIRST_ARGUMENT[name] :][:2]
        elif name == "terms":
            yield from (getattr(keyword.value, "elts", ()) for keyword in node.keywords)
    elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "(en, fr)":
        yield from (part.elts for part in ast.walk(node.value) if isinstance(part, ast.Tuple))
    elif isinstance(body := getattr(node, "body", None), list):
        for block in (body, getattr(node, "orelse", [])):
            named = {ast.unparse(line.targets[0]): line.value for line in block if isinstance(line, ast.Assign)}
            if named.keys() >= {"en", "fr"}:
                yield named["en"], named["fr"]
