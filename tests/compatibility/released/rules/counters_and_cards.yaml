# yaml-language-server: $schema=../schemas/rules.schema.json
# What expeditions find: 16 counters for the regions, then 16 cards for the rest of the world.

counters:
  counter_a:
    name: {en: Counter A, de: Plättchen A}
    text: &discovery_text
      en: A party worth {natives} earns ${money}, ${per_soldier} more for each soldier, and {vp} VP at the end.
      de: Eine Expedition im Wert von {natives} bringt ${money}, je Soldat ${per_soldier} mehr und am Ende {vp} SP.
    source: rulebook
    copies: 2
    numbers: {natives: 1, money: 1, per_soldier: 2, vp: 4}
  counter_b:
    name: {en: Counter B, de: Plättchen B}
    text: *discovery_text
    source: rulebook
    copies: 2
    numbers: {natives: 2, money: 1, per_soldier: 3, vp: 4}
  counter_c:
    name: {en: Counter C, de: Plättchen C}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 2, money: 1, per_soldier: 2, vp: 4}
  counter_d:
    name: {en: Counter D, de: Plättchen D}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 3, money: 2, per_soldier: 4, vp: 5}
  counter_e:
    name: {en: Counter E, de: Plättchen E}
    text: *discovery_text
    source: rulebook
    copies: 2
    numbers: {natives: 3, money: 2, per_soldier: 2, vp: 5}
  counter_f:
    name: {en: Counter F, de: Plättchen F}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 3, money: 1, per_soldier: 3, vp: 5}
  counter_g:
    name: {en: Counter G, de: Plättchen G}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 3, money: 1, per_soldier: 2, vp: 5}
  counter_h:
    name: {en: Counter H, de: Plättchen H}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 3, money: 2, per_soldier: 5, vp: 5}
  counter_i:
    name: {en: Counter I, de: Plättchen I}
    text: *discovery_text
    source: rulebook
    copies: 2
    numbers: {natives: 4, money: 3, per_soldier: 4, vp: 6}
  counter_j:
    name: {en: Counter J, de: Plättchen J}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 4, money: 4, per_soldier: 5, vp: 6}
  counter_k:
    name: {en: Counter K, de: Plättchen K}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 5, money: 4, per_soldier: 5, vp: 7}
  counter_l:
    name: {en: Counter L, de: Plättchen L}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 5, money: 2, per_soldier: 4, vp: 7}

cards:
  mississippi:
    name: {en: The Mississippi, de: Der Mississippi}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 3, money: 2, per_soldier: 1, vp: 4}
  great_lakes:
    name: {en: The Great Lakes, de: Die Großen Seen}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 3, money: 1, per_soldier: 2, vp: 4}
  pampas:
    name: {en: The Pampas, de: Die Pampa}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 3, money: 2, per_soldier: 1, vp: 4}
  california:
    name: {en: California, de: Kalifornien}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 4, money: 2, per_soldier: 1, vp: 4}
  philippines:
    name: {en: Philippines, de: Philippinen}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 4, money: 2, per_soldier: 1, vp: 5}
  south_seas:
    name: {en: South Seas, de: Südsee}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 4, money: 2, per_soldier: 1, vp: 5}
  ethiopia:
    name: {en: Ethiopia, de: Äthiopien}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 4, money: 3, per_soldier: 2, vp: 5}
  amazon:
    name: {en: The Amazon, de: Der Amazonas}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 4, money: 2, per_soldier: 1, vp: 4}
  northwest_territory:
    name: {en: The Northwest Territory, de: Das Nordwest-Territorium}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 4, money: 2, per_soldier: 2, vp: 4}
  australia:
    name: {en: Australia, de: Australien}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 4, money: 2, per_soldier: 1, vp: 5}
  japan:
    name: {en: Japan, de: Japan}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 5, money: 4, per_soldier: 3, vp: 5}
  siam:
    name: {en: Siam, de: Siam}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 5, money: 4, per_soldier: 2, vp: 5}
  spice_islands:
    name: {en: Spice Islands, de: Gewürzinseln}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 5, money: 5, per_soldier: 3, vp: 6}
  india:
    name: {en: India, de: Indien}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 6, money: 6, per_soldier: 3, vp: 6}
  circumnavigation:
    name: {en: Circumnavigation, de: Weltumsegelung}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 6, money: 8, per_soldier: 3, vp: 6}
  china:
    name: {en: China, de: China}
    text: *discovery_text
    source: rulebook
    numbers: {natives: 6, money: 7, per_soldier: 3, vp: 6}

piles:
  counter_supply:
    name: {en: spare counters, de: übrige Plättchen}
    text:
      en: The counters that no region gets leave the game unseen.
      de: Plättchen, die keine Region erhält, bleiben ungesehen aus dem Spiel.
    source: short-rules
    holds: counters
    face_down: yes
    starts_full: yes
  counter:
    name: {en: counter, de: Plättchen}
    text:
      en: An undiscovered region hides one counter.
      de: In einer unentdeckten Region liegt ein verdecktes Plättchen.
    source: short-rules
    holds: counters
    of: region
    face_down: yes
  counters:
    name: {en: counters, de: Plättchen}
    text:
      en: A player keeps the counters of the regions that they discover.
      de: Ein Spieler behält die Plättchen der Regionen, die er entdeckt.
    source: short-rules
    holds: counters
    of: player
  card_deck:
    name: {en: deck of cards, de: Kartenstapel}
    text:
      en: The cards lie face down until every region is discovered.
      de: Die Karten liegen verdeckt, bis alle Regionen entdeckt sind.
    source: short-rules
    holds: cards
    face_down: yes
    starts_full: yes
  drawn_card:
    name: {en: drawn card, de: gezogene Karte}
    text:
      en: The card of the current expedition is shown to all.
      de: Die Karte der laufenden Expedition wird allen gezeigt.
    source: short-rules
    holds: cards
  cards:
    name: {en: cards, de: Karten}
    text:
      en: A player keeps the cards of their successful expeditions.
      de: Ein Spieler behält die Karten seiner gelungenen Expeditionen.
    source: short-rules
    holds: cards
    of: player
