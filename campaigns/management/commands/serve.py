from argparse import ArgumentParser
from typing import Any

from django.db import connections
from granian import Granian
from granian.constants import Interfaces

from campaigns.demo import set_up_demo
from campaigns.management.base import AnnalesCommand, migrate_if_needed

THREADS = 8  # each holds a database connection, and Granian would start up to 512


class Command(AnnalesCommand):
    help = "Migrate, then serve the pages, the API and, with no Redis, the jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="add the demo campaigns, and print their logins")

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_needed()
        if options["demo"]:
            for name, password in set_up_demo().items():
                self.stdout.write(f"  {name:10} {password}")
        self.stdout.write(f"Annales is at http://{options['host']}:{options['port']}/")
        self.stdout.flush()
        connections.close_all()
        Granian(
            "config.wsgi:application",
            address=options["host"],
            port=options["port"],
            interface=Interfaces.WSGI,
            blocking_threads=THREADS,
            log_enabled=False,
        ).serve()
