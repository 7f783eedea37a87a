"""Django's database back ends, each with one cure for a fault seen under load."""
