"""The Django side: the log in a database, who sees what, jobs, and the doors onto them."""
