"""The rulebook's own words, in English and German. All others come from the rule files."""

from aoe3.engine.wording import pick

_PHRASES = {
    "title": ("Age of Empires III: The Age of Discovery", "Age of Empires III: Das Zeitalter der Entdeckungen"),
    "subtitle": ("Rules for {} to {} players", "Spielregel für {} bis {} Personen"),
    "unofficial": (
        "An unofficial rulebook, written from the rule files. Edition {}.",
        "Eine inoffizielle Spielregel, aus den Regeldateien erzeugt. Fassung {}.",
    ),
    "legend": ("A letter gives each rule's source: {}.", "Ein Buchstabe nennt die Quelle jeder Regel: {}."),
    "short-rules": ("short rules", "Kurzspielregel"),
    "rulebook": ("rulebook", "Regelheft"),
    "assumption": ("assumption", "Annahme"),
    "house-rule": ("house rule", "Hausregel"),
    "changes": ("What is different", "Was anders ist"),
    "changes.intro": (
        "The chapters that follow already include these changes.",
        "In den folgenden Kapiteln sind diese Änderungen schon enthalten.",
    ),
    "variant": ("variant", "Variante"),
    "plugin": (
        "plugin: its code may do more than these pages say",
        "Plugin: Sein Code kann mehr tun, als hier steht",
    ),
    "rule": ("Rule", "Regel"),
    "before": ("Base game", "Grundspiel"),
    "now": ("Now", "Jetzt"),
    "added": ("new", "neu"),
    "changed": ("changed", "geändert"),
    "removed": ("removed", "gestrichen"),
    "set-up": ("Set-up", "Vorbereitung"),
    "sequence": ("Sequence of play", "Ablauf einer Runde"),
    "boxes": ("Event boxes", "Ereignisfelder"),
    "boxes.step": ("They resolve in this order: {}.", "Sie werden in dieser Folge ausgewertet: {}."),
    "boxes.intro": (
        "Numbered spaces fill from the left. Unless a box says otherwise, its figures go back to the supply "
        "once it has resolved.",
        "Nummerierte Felder werden von links besetzt. Ist nichts anderes gesagt, gehen die Figuren nach der "
        "Auswertung in den Vorrat zurück.",
    ),
    "spaces": ("Spaces: {}", "Felder: {}"),
    "spaces.varying": ("Spaces for {} players: {}", "Felder bei {} Personen: {}"),
    "unlimited": ("unlimited", "unbegrenzt"),
    "keeps_figures": ("Figures stay", "Figuren bleiben stehen"),
    "see": ("See the table “{}”", "Siehe Tabelle „{}“"),
    "figures": ("Figures", "Figuren"),
    "rules": ("Further rules", "Weitere Regeln"),
    "tables": ("Tables", "Tabellen"),
    "regions": ("Regions and goods", "Regionen und Waren"),
    "goods": ("Goods", "Waren"),
    "discoveries": ("Counters and cards", "Plättchen und Karten"),
    "counters": ("Counters", "Plättchen"),
    "cards": ("Cards", "Karten"),
    "buildings": ("Buildings", "Gebäude"),
    "age": ("Age {}", "Zeitalter {}"),
    "copies": ("{} copies", "{} Stück"),
    "points": ("It is worth {} VP.", "Am Ende erhältst du {} SP."),
    "winning": ("Who wins", "Wer gewinnt"),
    "glossary": ("Glossary", "Begriffe"),
    "assumptions": ("Assumptions", "Annahmen"),
    "assumptions.intro": (
        "No rules text settles these points. To play one differently, edit the rule at the line given.",
        "Diese Punkte klärt kein Regeltext. Wer einen anders spielen will, ändert die Regel an der genannten Zeile.",
    ),
    "assumed": ("Assumed", "Angenommen"),
    "line": ("Line", "Zeile"),
}
MARKS = {"short-rules": "S", "rulebook": "R", "assumption": "A", "house-rule": "H"}


def phrase(language: str, key: str, *values: object) -> str:
    return pick(language, *_PHRASES[key]).format(*values)
