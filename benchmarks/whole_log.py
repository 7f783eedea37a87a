"""The work that grows with the log: replay, and the management commands."""

from collections.abc import Iterator

from benchmarks.report import Line, cost, duration, speed
from benchmarks.sites import Workshop

ROUNDS = 5
MOST_MEGABYTES = 250
LINEAR = 1.25  # how much more an entry may cost in a log ten times as long


def replay(workshop: Workshop, entries: int) -> Iterator[Line]:
    site, cast = workshop.campaign(entries)
    took = site.call("replay", cast, ROUNDS)
    yield speed("Rebuilding all sheets, against `eventsourcing`", took["replay"], took["library"], at_least=8)
    yield cost("Rebuilding all sheets, against fetching the rows", took["replay"], took["fetch"])
    yield speed("`verify`, against `eventsourcing`", took["verify"], took["library"], at_least=1)
    yield cost("Previewing the undo of the first wound, against `verify`", took["preview"], took["verify"], at_most=2)


def commands(workshop: Workshop, entries: int) -> Iterator[Line]:
    tenth, whole = (_run_commands(workshop, length) for length in (entries // 10, entries))
    for name, (seconds, megabytes) in whole.items():
        ratio = seconds / 10 / tenth[name][0]
        yield Line(
            f"`{name}`, against a log a tenth as long",
            f"{duration(seconds)}, against {duration(tenth[name][0])}",
            f"{ratio:.2f} × the time per entry; {megabytes:.0f} MB",
            f"at most {LINEAR}; under {MOST_MEGABYTES} MB",
            ratio <= LINEAR and megabytes < MOST_MEGABYTES,
        )


def _run_commands(workshop: Workshop, entries: int) -> dict[str, tuple[float, float]]:
    site, cast = workshop.campaign(entries)
    campaign, archive = str(cast.campaign), str(site.home / "archive.jsonl")
    elsewhere = workshop.empty_site()
    elsewhere.call("add_gm", "gm")
    return {
        "rebuild": site.call("command", "rebuild", campaign),
        "verify": site.call("command", "verify", campaign),
        "export": site.call("command", "export", campaign, archive),
        "import": elsewhere.call("command", "import", archive, "--gm", "gm"),
    }
