"""Using the pages through Django's test client, as htmx would."""

import html
import re

from django.utils.html import strip_tags

HTMX = {"HX-Request": "true"}


def get(person, path="", status=200, **settings):
    reply = person.browser().get(f"/c/{person.campaign_id}/{path}", **settings)
    assert reply.status_code == status, reply.content
    return reply.content.decode()


def send(person, path, data, status=200):
    reply = person.browser().post(f"/c/{person.campaign_id}/{path}", data, headers=HTMX)
    assert reply.status_code == status, reply.content
    return reply.content.decode()


def words(page):
    return " ".join(html.unescape(strip_tags(page)).split())


def row(page, seq):
    [found] = [part for part in re.split(r'(?=<div class="entry )', page) if f'data-seq="{seq}"' in part]
    return found


def offered(page, seq):
    return re.findall(rf'id="([\w-]+)-{seq}"', row(page, seq))


def seqs(page):
    return [int(seq) for seq in re.findall(r'data-seq="(\d+)"', page)]


def dialogs(page):
    """The addresses of the dialogs that a page links to, relative to its campaign."""
    return [html.unescape(url) for url in re.findall(r'href="/c/\d+/(do/[^"]+)"', page)]
