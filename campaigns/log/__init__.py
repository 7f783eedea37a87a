"""The log in the database. Doors call `submit`; it drafts an entry and hands it to `append`."""
