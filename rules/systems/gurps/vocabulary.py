"""The game's terms, in both languages."""

from rules.catalogue import labels
from rules.systems.gurps.state import GurpsOptions
from rules.systems.gurps.tables import ATTRIBUTES, EFFECTS, EQUIPMENT, FACULTIES, SKILLS, TABLES, TRAITS
from rules.text import Text, Vocabulary, terms
from rules.vocabulary import CRITICAL_GRADES

FIXED: Vocabulary = {
    "attributes": ATTRIBUTES,
    "rollable": ATTRIBUTES | FACULTIES,
    "drainable": {key: label for key, label in ATTRIBUTES.items() if key != "ht"},
    "conditions": terms(
        stunned=("stunned", "sonné"),
        mentally_stunned=("mentally stunned", "sonné mentalement"),
        prone=("prone", "à terre"),
        reeling=("reeling", "chancelant"),
        unconscious=("unconscious", "inconscient"),
        weary=("weary", "épuisé"),
        collapsed=("collapsed", "effondré"),
        ill=("ill", "malade"),
        all_out_attack=("attacking all out", "en attaque totale"),
        all_out_defence=("defending all out", "en défense totale"),
    ),
    "pending": terms(
        stay_standing=("Roll to stay standing", "Jet pour rester debout"),
        recover=("Roll to shake off the stun", "Jet pour reprendre ses esprits"),
        stay_conscious=("Roll to stay conscious", "Jet pour rester conscient"),
        stay_alive=("Roll to stay alive", "Jet pour rester en vie"),
        duty=("Roll for a call to duty", "Jet d’appel au devoir"),
        ally=("Roll for an ally to appear", "Jet d’apparition d’un allié"),
        dependent=("Roll for a dependent to appear", "Jet d’apparition d’un dépendant"),
        patron=("Roll for a patron to appear", "Jet d’apparition d’un protecteur"),
        enemy=("Roll for an enemy to appear", "Jet d’apparition d’un ennemi"),
    ),
    "grades": CRITICAL_GRADES,
    "purposes": terms(
        damage=("damage", "dommages"),
        second_defence=("second defence", "seconde défense"),
        luck=("luck", "chance"),
        opposition=("opponent’s roll", "jet de l’adversaire"),
        reaction=("reaction", "réaction"),
        healing=("healing", "soins"),
        recovery=("recovery", "récupération"),
        ageing=("ageing", "vieillissement"),
        fragments=("fragments", "éclats"),
        fragment_damage=("fragment damage", "dommages des éclats"),
    ),
    "defences": terms(
        dodge=("dodge", "esquive"),
        parry=("parry", "parade"),
        block=("block", "blocage"),
        none=("no active defence", "aucune défense active"),
    ),
    "modes": terms(swing=("Swing", "Taille"), thrust=("Thrust", "Estoc")),
    "all_out": terms(hit=("+4 to hit", "+4 pour toucher"), damage=("+2 damage", "+2 aux dommages")),
    "manoeuvres": terms(
        all_out_defence=("defends all out", "passe en défense totale"),
        ready=("takes a normal guard", "reprend une garde normale"),
        stand_up=("stands up", "se relève"),
        lie_down=("drops to the ground", "se jette à terre"),
    ),
    "damage_kinds": terms(
        crushing=("crushing", "contondant"), cutting=("cutting", "tranchant"), impaling=("impaling", "empalement")
    ),
    "reaches": terms(melee=("Melee", "Contact"), missile=("Missile", "Trait"), firearm=("Firearm", "Arme à feu")),
    "contests": terms(quick=("Quick contest", "Duel rapide"), regular=("Regular contest", "Duel normal")),
    "audiences": terms(naive=("Young or naive", "Jeune ou naïf"), experienced=("Experienced", "Expérimenté")),
    "relations": terms(
        ally=("Ally", "Allié"),
        dependent=("Dependent", "Dépendant"),
        patron=("Patron", "Protecteur"),
        enemy=("Enemy", "Ennemi"),
    ),
    "points": terms(
        attributes=("Attributes", "Attributs"),
        advantages=("Advantages", "Avantages"),
        disadvantages=("Disadvantages", "Désavantages"),
        quirks=("Quirks", "Traits"),
        skills=("Skills", "Compétences"),
        total=("Total", "Total"),
    ),
    "lifts": terms(one_hand=("One hand", "À une main"), two_hands=("Two hands", "À deux mains")),
    "jumps": terms(high=("High", "En hauteur"), long=("Long", "En longueur")),
    "editions": {"3": Text("Third", "Troisième")},
    "groups": terms(
        appearance=("Appearance", "Apparence"),
        arm=("Arm", "Bras"),
        disease=("Disease", "Maladie"),
        healing=("Healing", "Guérison"),
        wealth=("Wealth", "Richesse"),
        will=("Will", "Volonté"),
    ),
    "difficulties": labels(TABLES.difficulties),
    "frequencies": labels(TABLES.frequencies),
    "closeness": labels(TABLES.closeness),
    "wealth": labels(TABLES.wealth),
    "exposures": labels(TABLES.exposures),
    "reactions": labels(TABLES.reactions),
}


def vocabulary(options: GurpsOptions) -> Vocabulary:
    skills, traits = labels(SKILLS, options.skills), labels(TRAITS, options.traits)
    shields, rows = labels(EQUIPMENT.shields, options.shields), TRAITS | options.traits
    return {
        **FIXED,
        "skills": skills,
        "traits": traits,
        "advantages": {key: label for key, label in traits.items() if rows[key].advantage},
        "disadvantages": {key: label for key, label in traits.items() if not rows[key].advantage},
        "effects": FACULTIES | EFFECTS | skills,
        "weapons": labels(EQUIPMENT.weapons, options.weapons),
        "armour": labels(EQUIPMENT.armour, options.armour),
        "shields": shields,
        "items": shields | labels(options.items),
    }
