"""The choices that the log's page puts to its reader. `EntryFilter` does the filtering."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import pgettext

from campaigns import access
from campaigns.reading.chapters import ADVENTURE, SESSION, Chapter, chapters, spans
from campaigns.reading.filters import EntryFilter
from campaigns.reading.reader import Reader, say

LISTS = ("character", "type", "session", "adventure", "outcome", "status")


def dress(log: EntryFilter, reader: Reader) -> list[forms.BoundField]:
    """Turn the filter's bare fields into lists of what this reader knows of."""
    types = ((tag, say(kind.label)) for tag, kind in reader.campaign.codec.types.items())
    sessions, adventures = (chapters(reader, spans(reader.member, kind))[::-1] for kind in (SESSION, ADVENTURE))
    choices: dict[str, Any] = {
        "character": access.known_names(reader.member).items(),
        "type": sorted(types, key=lambda pair: pair[1]),
        "session": [(session.place, _session_name(session)) for session in sessions],
        "adventure": [(adventure.place, adventure.title) for adventure in adventures],
    }
    for name in LISTS:
        field = log.form.fields[name]
        listed = choices[name] if name in choices else [(key, capfirst(label)) for key, label in field.choices if key]
        field.widget, field.help_text = forms.Select(choices=[("", pgettext("filter", "Any")), *listed]), ""
    return [log.form[name] for name in LISTS]


def _session_name(session: Chapter) -> str:
    return " · ".join(str(part) for part in (session.number, session.title or say(session.date)))
