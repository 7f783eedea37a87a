"""Extracts and compiles the translations with Babel, so that nobody needs gettext. Run it with bin/messages."""

import io
import sys
from pathlib import Path

import django
from babel.messages import Catalog, extract, mofile, pofile
from django.conf import settings
from django.utils.translation import templatize

APP = Path(__file__).resolve().parent.parent / "campaigns"
KEYWORDS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop"]),
    **dict.fromkeys(["ngettext", "ngettext_lazy"], (1, 2)),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], ((1, "c"), 2)),
    "npgettext": ((1, "c"), 2, 3),
}


def area_of(path):
    parts = [part for part in path.relative_to(APP).parts if part != "templates"]
    return APP / parts[0] if (APP / parts[0] / "locale").is_dir() else APP


def po_file(area):
    return area / "locale/fr/LC_MESSAGES/django.po"


def read(area):
    if not po_file(area).exists():
        return Catalog("fr")
    with po_file(area).open("rb") as file:
        return pofile.read_po(file, "fr")


def extracted(area):
    """Every message of the code, with the translation that the catalogue has for it."""
    known, catalog = read(area), Catalog("fr", header_comment="", project="Annales", fuzzy=False)
    catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    for path in sorted(path for suffix in ("py", "html", "txt") for path in APP.rglob(f"*.{suffix}")):
        if "migrations" in path.parts or "static" in path.parts or area_of(path) != area:
            continue
        source = path.read_text(encoding="utf-8")
        if path.suffix != ".py":
            source = "\n".join(line.strip() for line in templatize(source).splitlines())
        for _, message, _, context in extract.extract("python", io.BytesIO(source.encode()), KEYWORDS):
            old = known.get(message, context)
            catalog.add(message, old.string if old else None, context=context)
    return catalog


def untranslated(catalog):
    def texts(message):
        return message.string if isinstance(message.string, tuple | list) else [message.string]

    return [message.id for message in catalog if message.id and not all(texts(message))]


def write(area, catalog):
    po_file(area).parent.mkdir(parents=True, exist_ok=True)
    body = io.BytesIO()
    pofile.write_po(body, catalog, width=120, omit_header=True, sort_output=True)
    po_file(area).write_bytes(HEADER.encode() + body.getvalue())
    with po_file(area).with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, read(area))


HEADER = r"""msgid ""
msgstr ""
"Language: fr\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

"""

if __name__ == "__main__":
    settings.configure()
    django.setup()
    area = APP.joinpath(*sys.argv[1:])
    (area / "locale").mkdir(exist_ok=True)
    write(area, catalog := extracted(area))
    for message in untranslated(catalog):
        print(f"Untranslated in {po_file(area).relative_to(APP.parent)}: {message!r}")
