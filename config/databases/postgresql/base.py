"""PostgreSQL, whose pool gets over a restart at once.

The pool's own health check pauses for longer after each dead connection, so requests would time out on a sound server.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except psycopg.Error:
                pool.putconn(connection)
                pool.check()  # the others died with it
                return super().get_new_connection(conn_params)
        return connection
