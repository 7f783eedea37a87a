"""Reading an expression. Forms that dice tools disagree on are in the grammar only to be refused with advice."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.tree import Meta

from rules.notation.limits import DEEPEST_NESTING, LONGEST_EXPRESSION, MOST_SIDES, invalid
from rules.notation.tree import Chain, Explosion, Function, Node, Pool, Reroll, Selection, Stat, Tally, Test
from rules.refusals import Refusal

GRAMMAR = r"""
?sum: product (SIGN product)*
?product: signed (TIMES signed)*
?signed: SIGN atom | atom
?atom: count | pool | STAT -> stat
     | ROUNDING "(" sum ")" -> function
     | EXTREME "(" sum ("," sum)+ ")" -> function
?count: NUMBER -> number | "(" sum ")"

pool: [count] DIE [reroll] [explosion] [selection] [tally]
reroll: REROLL [faces]
explosion: BANG [test]
selection: SELECT [DIGITS]
tally: "cs"? test ["cf" faces]
?faces: test | DIGITS -> face
test: COMPARISON [SIGN] DIGITS

SIGN: "+" | "-"
TIMES: "*" | "/"
ROUNDING: "floor" | "ceil" | "round"
EXTREME: "min" | "max"
NUMBER: /[0-9]+(\.[0-9]+)?/
DIGITS: /[0-9]+/
STAT: /@\w+(\.\w+)*/
DIE: /d([0-9]+|%|f)?/
REROLL: /r[or]?/
BANG: /!!?/
SELECT: /[kd][hl]?/
COMPARISON: /[<>]=?|=/
%ignore /\s+/
"""
SPECIAL_DICE = {"d": range(1, 7), "d%": range(1, 101), "df": range(-1, 2)}


class Expression(NamedTuple):
    root: Node
    stats: tuple[str, ...]  # the names after each @, once each
    has_dice: bool


@lru_cache(maxsize=2_048)
def parse(text: str) -> Expression:
    if len(text) > LONGEST_EXPRESSION:
        raise invalid(
            "A roll is at most {most} characters long.",
            "Un jet compte au plus {most} caractères.",
            most=LONGEST_EXPRESSION,
        )
    if max(accumulate((letter == "(") - (letter == ")") for letter in text), default=0) > DEEPEST_NESTING:
        raise invalid(
            "Parentheses go at most {most} deep.",
            "Les parenthèses s’imbriquent sur {most} niveaux au plus.",
            most=DEEPEST_NESTING,
        )
    builder = _Builder(text.lower())
    try:
        root = builder.transform(_parser().parse(builder.text))
    except UnexpectedInput as error:
        raise _unreadable(builder.text, error) from None
    except VisitError as error:
        raise error.orig_exc from None
    return Expression(root, tuple(dict.fromkeys(builder.stats)), builder.has_dice)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="sum", parser="lalr", propagate_positions=True)


def _unreadable(text: str, error: UnexpectedInput) -> Refusal:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return invalid(
            "The roll stops short. Write it as in 2d6+3.", "Le jet est incomplet. Écrivez par exemple 2d6+3."
        )
    return invalid(
        "The roll cannot be read from “{rest}” on. Write it as in 2d6+3, 4d6kh3 or 5d10>=8.",
        "Le jet est illisible à partir de « {rest} ». Écrivez par exemple 2d6+3, 4d6kh3 ou 5d10>=8.",
        rest=text[error.pos_in_stream :][:20],
    )


def _ambiguous(written: str, one: str, other: str) -> Refusal:
    return invalid(
        "“{written}” means different things in different tools: write {one} or {other}.",
        "« {written} » n’a pas le même sens dans tous les outils : écrivez {one} ou {other}.",
        written=written,
        one=one,
        other=other,
    )


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
        self.stats: list[str] = []
        self.has_dice = False

    def sum(self, first: Node, *rest: Any) -> Chain:
        return Chain(first, tuple(zip(map(str, rest[::2]), rest[1::2], strict=True)))

    product = sum

    def signed(self, sign: str, node: Node) -> Chain:
        return Chain(0, ((str(sign), node),))

    def number(self, digits: str) -> Node:
        return Fraction(digits) if "." in digits else int(digits)

    def stat(self, name: str) -> Stat:
        self.stats.append(name[1:])
        return Stat(name[1:])

    def function(self, name: str, *arguments: Node) -> Function:
        return Function(str(name), arguments)

    @v_args(meta=True)
    def pool(self, meta: Meta, parts: list[Any]) -> Pool:
        count, die, reroll, exploding, selection, tally = parts
        if die not in SPECIAL_DICE and not 1 <= int(die[1:]) <= MOST_SIDES:
            raise invalid("A die has from 1 to {most} sides.", "Un dé a de 1 à {most} faces.", most=MOST_SIDES)
        values = SPECIAL_DICE.get(die) or range(1, int(die[1:]) + 1)
        explosion = exploding and Explosion(exploding[0] or Test("=", values[-1]), exploding[1])
        text = self.text[meta.start_pos : meta.end_pos]
        for repeat in (reroll, explosion):
            if repeat and all(map(repeat.test.passes, values)):
                raise invalid(
                    "In {text}, every face would be rolled again.",
                    "Dans {text}, toutes les faces seraient relancées.",
                    text=text,
                )
        self.has_dice = True
        return Pool(text, 1 if count is None else count, values, reroll, explosion, selection, tally)

    def reroll(self, letters: str, test: Test | None) -> Reroll:
        test = test or Test("=", 1)
        if letters == "r":
            faces = f"{test.comparison}{test.number}".removeprefix("=")
            raise invalid(
                "“r” means different things in different tools: write ro{faces} to reroll once, "
                "or rr{faces} to reroll until another face comes.",
                "« r » n’a pas le même sens dans tous les outils : écrivez ro{faces} pour relancer une fois, "
                "ou rr{faces} pour relancer jusqu’à obtenir une autre face.",
                faces=faces,
            )
        return Reroll(test, once=letters == "ro")

    def explosion(self, bangs: str, test: Test | None) -> tuple[Test | None, bool]:
        return test, bangs == "!!"

    def selection(self, letters: str, digits: str | None) -> Selection:
        number = int(digits or 1)
        if len(letters) == 1:
            raise _ambiguous(f"{letters}{digits or ''}", f"{letters}h{number}", f"{letters}l{number}")
        return Selection(keeps=letters[0] == "k", highest=letters[1] == "h", number=number)

    def tally(self, success: Test, failure: Test | None) -> Tally:
        return Tally(success, failure)

    def face(self, digits: str) -> Test:
        return Test("=", int(digits))

    def test(self, comparison: str, sign: str | None, digits: str) -> Test:
        number = int(f"{sign or ''}{digits}")
        if comparison in ("<", ">"):
            beyond = number + (1 if comparison == ">" else -1)
            raise _ambiguous(f"{comparison}{number}", f"{comparison}={number}", f"{comparison}={beyond}")
        return Test(str(comparison), number)
