"""What is played: the demo's party and fights, evening after evening, until the log is long enough."""

import datetime
from contextlib import suppress
from itertools import cycle

from benchmarks.campaign.table import Full, Table
from rules.log.record import Record
from rules.systems.syrege.demo.crew import HOUSE_SKILLS, Crew
from rules.systems.syrege.demo.fights import Fight, create_templates
from rules.systems.syrege.demo.script import SCRIPT, Episode

ENTRIES_PER_SESSION = 250
SESSIONS_PER_ADVENTURE = 4
ENTRIES_PER_NPC = 125
ENTRIES_PER_CORRECTION = 200
NEAR = 300  # how far back most corrections reach
DEEP_CORRECTIONS = 5  # these reach back into the first tenth of the log


def play(length: int) -> list[Record]:
    table = Table(length)
    with suppress(Full):
        Story(table).play()
    return table.log.records


class Story:
    def __init__(self, table: Table) -> None:
        self.table, self.log, self.crew = table, table.log, Crew(table)
        self.corrections = 0
        self.deep_corrections = 0

    def play(self) -> None:
        self.table.open(SCRIPT.name, {"psychoses": True, "skills": HOUSE_SKILLS})
        for member in SCRIPT.party:
            player = self.crew.players[member.key]
            self.table.do(
                "create_character",
                character=member.key,
                name=member.name,
                age=member.age,
                player=player,
                sheet=member.sheet,
            )
            self.crew.choose(member)
        create_templates(self.crew)
        for episode in cycle(SCRIPT.adventures):
            self._adventure(episode)

    def _adventure(self, episode: Episode) -> None:
        table = self.table
        table.do("start_adventure", title=episode.title)
        for _ in range(SESSIONS_PER_ADVENTURE):
            self._session(episode)
        table.do("end_adventure", awards={key: table.pick((2, 3, 4)) for key in self.crew.keys})
        table.do("pass_time", days=30)
        for member in SCRIPT.party:
            self.crew.grow(member)

    def _session(self, episode: Episode) -> None:
        table, title = self.table, self.table.pick(episode.sessions).title
        table.now = table.now.replace(hour=19) + datetime.timedelta(weeks=1)
        end = table.do("start_session", title=title, present=self.crew.keys) + ENTRIES_PER_SESSION
        self._mishap(self.crew.keys[0])
        if len(self.log.timeline.states) - len(self.crew.keys) < self.log.head / ENTRIES_PER_NPC:
            Fight(self.crew, episode, title).play()
        while self.log.head < end:
            self._moment(episode)
            if self.corrections < self.log.head // ENTRIES_PER_CORRECTION:
                self._correct()
        table.do("pass_time", days=table.pick((2, 3, 5)))
        table.do("end_session")

    def _moment(self, episode: Episode) -> None:
        table, key = self.table, self.table.pick(self.crew.keys)
        match table.pick(range(50)):
            case 0:
                self._mishap(key)
            case 1:
                self.crew.act(key, "transact", amount=table.pick((5, 20, 60)), note="A share of the takings.")
            case 2:
                self.crew.act(key, "acquire", item=episode.loot)
            case 3 | 4:
                table.do("check", character=key, skill="sixth_sense", difficulty=7, visibility="gm")
            case _:
                self.crew.try_something(episode.skills)

    def _mishap(self, key: str) -> None:
        self.table.do("wound", character=key, damage=1, ignore_armour=True, note="A bad fall.")
        self.crew.make_saves(key)
        self.table.do("heal", character=key, hit_points=20, fatigue=20)

    def _correct(self) -> None:
        table, head = self.table, self.log.head
        deep = head > table.length * (self.deep_corrections + 1) / (DEEP_CORRECTIONS + 1)
        deep = deep and self.deep_corrections < DEEP_CORRECTIONS
        among = range(2, table.length // 10) if deep else range(max(2, head - NEAR + 2), head + 1)
        while not self._is_standing_check(place := table.pick(among)):
            pass
        self.corrections += 1
        self.deep_corrections += deep
        if self.corrections % 2:
            table.do("undo", entry=place, conflicts="keep", reason="That was not their turn.")
        else:
            table.do("amend", entry=place, changes={"take_time": True}, conflicts="keep", reason="There was no hurry.")

    def _is_standing_check(self, place: int) -> bool:
        record = self.log.record(place)
        return record.act is None and record.plays[0].command.tag() == "check" and self.log.holder(place) == place
