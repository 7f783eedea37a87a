"""What the management commands share."""

import sys
import time
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.log.rebuild import Progress
from campaigns.log.verify import StaleCache
from campaigns.models import Campaign
from rules.log.verification import Broken
from rules.refusals import Refusal


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate_if_needed() -> None:
    if needs_migrating():
        call_command("migrate", verbosity=0, interactive=False)


def campaigns_named(name: str | None) -> list[Campaign]:
    """By number or by name. With neither, all of them."""
    everything = Campaign.objects.order_by("pk")
    if name is None:
        return list(everything)
    found = list(everything.filter(pk=name) if name.isdecimal() and len(name) < 10 else everything.filter(name=name))
    if len(found) != 1:
        listed = ", ".join(f"{campaign.pk} ({campaign.name})" for campaign in (found or everything)[:20]) or "none"
        raise CommandError(f"“{name}” names {'several campaigns' if found else 'no campaign'}. Numbers: {listed}.")
    return found


class AnnalesCommand(BaseCommand):
    """Turns refusals and file errors into a message and a non-zero exit."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.text.render("en")) from None
        except (Broken, StaleCache, OSError) as error:
            raise CommandError(str(error)) from None

    def progress(self, doing: str) -> Progress:
        """A counter on standard error, which shows only once the work has taken a while."""
        shown = time.monotonic()
        terminal = sys.stderr.isatty()

        def report(done: int, total: int) -> None:
            nonlocal shown
            if time.monotonic() - shown > (0.5 if terminal else 5):
                shown = time.monotonic()
                self.stderr.write(f"{doing}: {done:,} of {total:,}", style_func=str, ending="\r" if terminal else "\n")

        return report
