"""Every page on a narrow phone, and what a page does when things go wrong."""

from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.campaigns.cast import Game

LONG_NAME = "Marie-Philomène de Kergariou-Locmaria-la-Jeune"
PLAYER_PAGES = [
    *("", "log/?type=check", "log/{roll}/", "disputes/", "archive/", "new-character/", "sessions/", "rules/"),
    *("sessions/{session}/", "characters/jo/", "characters/jo/growth/", "characters/jo/past/", "characters/jo/luck/"),
]
GM_PAGES = ["", "log/", "log/{roll}/undo/", "characters/jo/", "table/", "rules/"]
# The admin's links fade from one colour scheme to the other, and must not be measured half-way.
VIOLATIONS = """async (options) => {
  while (document.getAnimations().length) document.getAnimations().forEach((animation) => animation.cancel());
  return (await axe.run(options)).violations;
}"""

# Contrast is axe's slowest rule by far. Of the texts that are styled alike within the same boxes, one is measured.
SAMPLE = """() => {
  const path = (it) => (it ? `${path(it.parentElement)} ${it.tagName}.${it.getAttribute("class")}` : "");
  const hasText = (it) => it.value || [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const texts = [...document.querySelectorAll("body *")].filter((it) => hasText(it) && it.checkVisibility());
  const look = (style) => [style.color, style.backgroundColor, style.opacity, style.font];
  const kinds = new Map(texts.reverse().map((it) => [path(it) + look(getComputedStyle(it)), it]));
  for (const it of kinds.values()) it.dataset.sample = "";
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-sample]" }] });
}"""


@pytest.fixture
def table(site):
    """A game with one of everything in it."""
    game = Game(name=LONG_NAME)
    game.create("jo", name=LONG_NAME, player=game.p1.number, age=20)
    game.create("thug", npc=True)
    session = game.gm.seq("start_session")
    game.gm.do("start_adventure", title="Dawn")
    game.gm.do("start_encounter", characters=["jo", "thug"])
    roll = game.p1.seq("check", character="jo", skill="shooting", nonce="share", note="w" * 80)
    game.p2.do("dispute", entry=roll, reason="Too far")
    game.gm.do("amend", entry=roll, changes={"difficulty": 9}, reason="Far")
    game.gm.do("undo", entry=game.p2.seq("roll", expression="30d20+1d100"), reason="Too many")
    game.gm.do("call", character="jo", skill="persuasion")
    gm, player = (person.browser().session.session_key for person in (game.gm, game.p1))
    return SimpleNamespace(id=game.id, gm=gm, player=player, places={"roll": roll, "session": session})


def flaws(page):
    """Every rule in the light, then the contrasts again in the dark."""
    options = {"resultTypes": ["violations"], "preload": False}
    page.emulate_media(color_scheme="light")
    page.evaluate(SAMPLE)
    found = page.evaluate(VIOLATIONS, options)
    page.emulate_media(color_scheme="dark")
    found += page.evaluate(VIOLATIONS, options | {"runOnly": ["color-contrast"]})
    serious = [(rule["id"], rule["nodes"][0]["html"]) for rule in found if rule["impact"] in ("serious", "critical")]
    overflows = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(page.url, flaw) for flaw in [*serious, *["wider than the screen"] * overflows]]


def test_pages_fit_a_phone_and_have_no_serious_axe_violation(site, table, open_page):
    look = {"locale": "fr-FR", "reduced_motion": "reduce"}  # French takes more room than English
    tours = {
        None: ["/login/"],
        table.gm: [f"/admin/c/{table.id}/{path}" for path in GM_PAGES],
        table.player: ["/", "/account/", *(f"/c/{table.id}/{path}" for path in PLAYER_PAGES)],
    }
    found = []
    for session, paths in tours.items():
        page = open_page(site, session, **look)
        page.add_init_script(Axe().axe_script)
        for path in paths:
            reply = page.goto(path.format(**table.places))
            assert (reply.status, reply.request.redirected_from) == (200, None), path
            found += flaws(page)
    page.goto(f"/c/{table.id}/characters/jo/")
    page.locator(".sheet a").first.click()
    expect(page.locator("dialog .cf-odds")).to_be_visible()
    assert found + flaws(page) == []

    page.locator("#dialog-title").evaluate("title => title.style.color = '#eee'")
    assert [rule for _url, (rule, _html) in flaws(page)] == ["color-contrast"], "the sample must catch a pale text"


def test_a_roll_whose_answer_is_lost_is_sent_again_from_the_keyboard_and_played_once(site, table, open_page):
    page = open_page(site, table.player)
    page.goto(f"/c/{table.id}/characters/jo/")
    skill, dialog = page.locator(".sheet").get_by_role("link", name="Strength"), page.get_by_role("dialog")
    skill.press("Enter")
    expect(dialog).to_contain_text("chance of success")

    def lose_the_answer(route):
        route.fetch()
        route.fulfill(status=422, body="")

    page.route("**/do/check/**", lose_the_answer, times=1)
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("The server did not answer")
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("tries Strength")
    page.keyboard.press("Escape")
    expect(skill).to_be_focused()
    page.reload()
    expect(page.locator(".entry").filter(has_text="tries Strength")).to_have_count(1)
