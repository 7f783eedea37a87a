from typing import Annotated, Any

from msgspec.structs import replace

from rules.command import Command, Result
from rules.events.campaign import OptionsSet
from rules.fields import Field, ask, describe, plain
from rules.scene import AnyScene
from rules.state import CAMPAIGN, Options
from rules.text import Text, Words
from rules.validation import check


def option_changes(options_type: type[Options]) -> Field:
    """What `set_options` takes: any of the options, and of a catalogue any rows, null withdrawing one."""
    fields = tuple(
        replace(field, item=replace(field.item, nullable=True)) if field.kind == "map" and field.item else field
        for field in describe(options_type).fields
    )
    return Field(kind="group", fields=fields)


def option_value(field: Field, value: Any, words: Words) -> object:
    """An option's value in a form that `text.show` can write. Of a catalogue, the names of its rows."""
    if field.kind == "map":
        return [words.term(field.keys or field.name, key) for key in value]
    if field.kind == "group" and value:
        parts = ((part.label, option_value(part, value.get(part.name, part.default), words)) for part in field.fields)
        return [Text("{label} {value}", "{label} {value}", label=label, value=held) for label, held in parts]
    if isinstance(value, list | tuple):
        item = field.item or next((option.item for option in field.fields if option.item), field)
        return [option_value(item, held, words) for held in value]
    if field.choices == "members":
        return words.member(value)
    return words.term(field.choices, value) if field.choices and isinstance(value, str) else value


class SetOptions(Command, tag="set_options", frozen=True, kw_only=True):
    label = Text("Change the house rules", "Modifier les règles maison")
    topic = "campaign"
    campaign_wide = True

    options: Annotated[dict[str, Any], ask("Options", "Options")]

    def decide(self, scene: AnyScene) -> Result:
        check(self.options, option_changes(scene.system.options_type), "options")
        scene.announce(OptionsSet(CAMPAIGN, plain(self.options)))
        scene.system.check_options(scene.options)
        return Result()

    def summary(self, result: Result, words: Words) -> Text:
        changes = [
            Text(
                "{label}: {value}",
                "{label} : {value}",
                label=field.label,
                value=option_value(field, self.options[field.name], words),
            )
            for field in describe(words.system.options_type).fields
            if field.name in self.options
        ]
        listed = Text.join(*changes, separator="; ") if changes else None
        return Text("House rules change. {listed}.", "Les règles maison changent. {listed}.", listed=listed)
