"""Keeping a generated log in a file, and putting it in an empty database with its accounts."""

import secrets
from itertools import islice
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client

from benchmarks.campaign import story
from benchmarks.campaign.table import GM, SYSTEM, Table
from benchmarks.cast import Cast, Login
from campaigns.log.index import Columns, columns_of
from campaigns.log.membership import renew_seeds, take_seat
from campaigns.log.rebuild import rebuild
from campaigns.models import Campaign, Entry, Token
from rules.fields import to_json
from rules.log.chain import SALT_BYTES, digest_of, hash_of

COLUMNS = ("campaign_id", "seq", "salt", "body", "hash", "idempotency_key", "request_digest", *Columns._fields)


def generate(length: int, path: Path) -> None:
    """One body a line. It is one entry short, as storing it adds the entry that renews the dice seeds."""
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        file.writelines(to_json(record) + b"\n" for record in story.play(length - 1))
    draft.replace(path)


def store(path: Path) -> Cast:
    with transaction.atomic():
        campaign = Campaign.objects.create(name=path.stem, system=SYSTEM.key)
        _insert_entries(campaign, path)
        rebuild(campaign.pk)
        renew_seeds(campaign.pk)
        gm, player, *_ = (_sit_down(campaign, number) for number in (GM, *Table.players))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, over the years
    first_wound = campaign.entries.filter(type="wound").earliest("seq")
    return Cast(campaign.pk, gm, player, next(iter(first_wound.record.plays[0].names)), first_wound.seq)


def log_in(user: User) -> Login:
    browser = Client()
    browser.force_login(user, settings.AUTHENTICATION_BACKENDS[-1])
    cookie = browser.cookies[settings.SESSION_COOKIE_NAME]
    return Login(Token.issue(user)[1], f"{cookie.key}={cookie.value}")


def _sit_down(campaign: Campaign, number: int) -> Login:
    user = User.objects.create_user(f"member-{number}")
    take_seat(campaign, number, user)
    return log_in(user)


def _insert_entries(campaign: Campaign, path: Path) -> None:
    sql = f"INSERT INTO {Entry._meta.db_table} ({', '.join(COLUMNS)}) VALUES ({', '.join(['%s'] * len(COLUMNS))})"
    codec = campaign.codec
    with path.open(encoding="utf-8", newline="\n") as file, connection.cursor() as cursor:
        while lines := list(islice(file, 2000)):
            rows = []
            for line in lines:
                seq, salt, body = campaign.head + 1, secrets.token_hex(SALT_BYTES), line.removesuffix("\n")
                campaign.head, campaign.head_hash = seq, hash_of(campaign.head_hash, seq, digest_of(salt, body))
                retry = secrets.token_hex(32), secrets.token_hex(32)  # every form sends an idempotency key
                columns = columns_of(codec, seq, codec.record(body))
                rows.append((campaign.pk, seq, salt, body, campaign.head_hash, *retry, *columns))
            cursor.executemany(sql, rows)
    campaign.save(update_fields=["head", "head_hash"])
