// The page's own words. Those of the game come from the rules.

const LANGUAGES = ["en", "de"];

const WORDS = {
  title: ["The Age of Discovery", "Das Zeitalter der Entdeckungen"],
  subtitle: ["The designer's table", "Der Spieltisch für Autoren"],
  unofficial: [
    "An unofficial table for Age of Empires III, drawn from your rule files.",
    "Ein inoffizieller Tisch für Age of Empires III, gezeichnet nach deinen Regeldateien.",
  ],
  otherLanguage: ["Deutsch", "English"],
  newGame: ["New game", "Neues Spiel"],
  players: ["Players", "Spieler"],
  colourOfSeat: ["Colour of seat {0}", "Farbe von Platz {0}"],
  whoPlays: ["Who plays {0}", "Wer spielt {0}"],
  person: ["Person", "Mensch"],
  bot: ["Bot: {0}", "Bot: {0}"],
  variants: ["Variants", "Varianten"],
  alwaysOn: ["From the command line: {0}", "Von der Kommandozeile: {0}"],
  seed: ["Seed", "Startwert"],
  anySeed: ["random", "zufällig"],
  start: ["Start the game", "Spiel beginnen"],
  open: ["Open a saved game or scenario…", "Spielstand oder Szenario öffnen…"],
  whichScenario: ["Which scenario?", "Welches Szenario?"],
  recent: ["Play on", "Weiterspielen"],
  wonBy: ["won by {0}", "Sieg für {0}"],
  baseGame: ["Base game", "Grundspiel"],
  round: ["Round {0}", "Runde {0}"],
  moveOf: ["Move {0} of {1}", "Zug {0} von {1}"],
  first: ["To the start (Home)", "Zum Anfang (Pos1)"],
  back: ["One move back (,)", "Ein Zug zurück (,)"],
  forward: ["One move on (.)", "Ein Zug vor (.)"],
  latest: ["To the present (End)", "Zur Gegenwart (Ende)"],
  goTo: ["Show the board after this move", "Das Brett nach diesem Zug zeigen"],
  undo: ["Undo", "Zurücknehmen"],
  pace: ["Pace of the bots", "Tempo der Bots"],
  paused: ["Bots: paused", "Bots: Pause"],
  slow: ["Bots: slow", "Bots: langsam"],
  brisk: ["Bots: brisk", "Bots: zügig"],
  instant: ["Bots: instant", "Bots: sofort"],
  menu: ["Game", "Spiel"],
  saveGame: ["Download the game", "Spielstand herunterladen"],
  saveScenario: ["Download this moment as a scenario", "Diesen Moment als Szenario herunterladen"],
  leave: ["New or other game", "Neues oder anderes Spiel"],
  keys: ["Keys", "Tasten"],
  keyHelp: [
    "← → ↑ ↓|Go from one legal target to the next\nEnter|Take it\n1 … 9|Pick a figure from your hand\nD|Decline\n" +
      "U|Undo\n, .|One move back or on\nHome, End|To the start or the present\nTab|Reach anything else\nEsc|Close",
    "← → ↑ ↓|Von einem erlaubten Ziel zum nächsten\nEnter|Es wählen\n1 … 9|Eine Figur der Hand wählen\nD|Verzichten\n" +
      "U|Zurücknehmen\n, .|Ein Zug zurück oder vor\nPos1, Ende|Zum Anfang oder zur Gegenwart\nTab|Alles andere erreichen\nEsc|Schließen",
  ],
  map: ["Map", "Karte"],
  table: ["On the table", "Auf dem Tisch"],
  anyNumber: ["any number of figures", "beliebig viele Figuren"],
  faceDown: ["face down", "verdeckt"],
  emptyHand: ["hand empty", "Hand leer"],
  inTurnOrder: ["Place {0} in the turn order", "Platz {0} in der Reihenfolge"],
  peek: ["Peek", "Nachsehen"],
  peekHelp: [
    "Show the tiles that {0} has seen. The others look away.",
    "Zeigt, was {0} gesehen hat. Die anderen schauen weg.",
  ],
  hide: ["Hide", "Verdecken"],
  log: ["Log", "Verlauf"],
  chores: ["{0} steps of housekeeping", "{0} Handgriffe am Tisch"],
  earlier: ["Show earlier moves", "Frühere Züge zeigen"],
  thinking: ["{0} is thinking…", "{0} überlegt…"],
  adapting: [
    "The bots are learning these rules, once: {0} % done.",
    "Die Bots lernen einmalig diese Regeln: {0} % geschafft.",
  ],
  waiting: ["{0} is to move, and the bots are paused.", "{0} ist am Zug, und die Bots pausieren."],
  oneMove: ["Make one move", "Einen Zug machen"],
  halted: ["Play has stopped here.", "Das Spiel hält hier an."],
  past: ["You are looking at the board after move {0}.", "Du siehst das Brett nach Zug {0}."],
  branch: ["Branch from here", "Von hier abzweigen"],
  branched: [
    "This is a new game. The one that it came from is kept.",
    "Dies ist ein neues Spiel. Das bisherige bleibt erhalten.",
  ],
  present: ["Back to the present", "Zur Gegenwart"],
  pickSpot: ["then click a lit space", "dann ein leuchtendes Feld anklicken"],
  decline: ["Decline", "Verzichten"],
  confirm: ["Confirm", "Bestätigen"],
  more: ["More: {0}", "Mehr: {0}"],
  fewer: ["Fewer: {0}", "Weniger: {0}"],
  groupSize: ["Pick {0} in all.", "Wähle insgesamt {0}."],
  range: ["{0} to {1}", "{0} bis {1}"],
  notNow: ["{0} is asked something else: {1}", "{0} ist etwas anderes gefragt: {1}"],
  showRule: ["Show the rule", "Regel zeigen"],
  clickForRule: ["Click for the rule", "Klicken zeigt die Regel"],
  close: ["Close", "Schließen"],
  "short-rules": ["short rules", "Kurzregel"],
  rulebook: ["rulebook", "Regelheft"],
  assumption: ["assumption", "Annahme"],
  "house-rule": ["house rule", "Hausregel"],
  wins: ["{0} wins", "{0} gewinnt"],
  share: ["{0} share the win", "{0} teilen den Sieg"],
  finalScore: ["Final score", "Endstand"],
  tieBreak: ["Tie-break: {0}", "Gleichstand entschieden durch: {0}"],
  seeBoard: ["Look at the board", "Das Brett ansehen"],
  faults: [
    "The rule files have a fault. The last good rules stay in force.",
    "Die Regeldateien haben einen Fehler. Es gelten weiter die letzten guten Regeln.",
  ],
  warnings: ["Please note", "Bitte beachten"],
  refused: ["That did not work", "Das ging nicht"],
  newRules: [
    "The rule files differ from the rules of this game.",
    "Die Regeldateien weichen von den Regeln dieses Spiels ab.",
  ],
  replay: ["Replay the game under them", "Das Spiel damit nachspielen"],
  replayed: [
    "All moves fit. The game now runs under the new rules.",
    "Alle Züge passen. Das Spiel läuft nun nach den neuen Regeln.",
  ],
  offline: [
    "The server does not answer. Start `aoe3 serve` again, and the game goes on.",
    "Der Server antwortet nicht. Starte `aoe3 serve` neu, dann geht das Spiel weiter.",
  ],
  tooLarge: [
    "This file is too large for a saved game or a scenario.",
    "Diese Datei ist zu groß für einen Spielstand oder ein Szenario.",
  ],
  serverFailed: [
    "The server has failed. Its window says why.",
    "Der Server meldet einen Fehler. Sein Fenster nennt den Grund.",
  ],
};

export function language() {
  const wanted = localStorage.getItem("language") ?? navigator.language.slice(0, 2);
  return LANGUAGES.includes(wanted) ? wanted : LANGUAGES[0];
}

export function switchLanguage() {
  localStorage.setItem(
    "language",
    LANGUAGES.find((other) => other !== language()),
  );
}

export function say(key, ...values) {
  return WORDS[key][LANGUAGES.indexOf(language())].replace(/\{(\d)\}/g, (_, index) => values[index]);
}

export const listed = (names) => new Intl.ListFormat(language()).format(names);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
