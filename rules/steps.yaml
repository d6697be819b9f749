# yaml-language-server: $schema=../schemas/rules.schema.json
# The scenario steps that speak of this game's own piles and markers. `aoe3 steps` lists them with the rest.
# German has a form for each word order: "Angenommen Rot hat …", "Dann hat Rot …".

steps:
  # The round

  round:
    says:
      en: it is round {number}
      de: (es ist|ist es|es läuft|läuft) Runde {number}
    example: {en: it is round 4, de: es ist Runde 4}
    text: The age follows the round. The offer is left alone.
    marker: round

  ships_waiting:
    says:
      en: Merchant Shipping offers {number} ship[s]
      de: (die Handelsschifffahrt bietet|bietet die Handelsschifffahrt) {number} Schiff[e]
    example: {en: Merchant Shipping offers 1 ship, de: die Handelsschifffahrt bietet 1 Schiff}
    marker: ships_waiting

  # Goods

  goods_held:
    says:
      en: "{player} has the good[s] {goods}"
      de: ({player} hat|hat {player}) die Ware[n] {goods}
    example: {en: Red has the goods 4 sugar and 2 fur, de: Rot hat die Waren 4 Zucker und 2 Pelze}
    pile: goods

  goods_held_none:
    says:
      en: "{player} has no good[s]"
      de: ({player} hat|hat {player}) keine Ware[n]
    example: {en: Red has no goods, de: Rot hat keine Waren}
    pile: goods

  goods_held_number:
    says:
      en: "{player} has {number} good[s]"
      de: ({player} hat|hat {player}) {number} Ware[n]
    example: {en: Red has 3 goods, de: hat Rot 3 Waren}
    then: count(player.goods) == number
    shows: player.goods

  goods_on_offer:
    says:
      en: the good[s] on offer (are|is) {goods}
      de:
        - die Ware[n] {goods} (liegen|liegt) aus
        - (liegen|liegt) die Ware[n] {goods} aus
    example: {en: "the goods on offer are sugar, fur", de: die Waren Zucker und Pelz liegen aus}
    pile: goods_offer

  goods_on_offer_none:
    says:
      en: no good[s] (are|is) on offer
      de: (keine Ware[n] (liegen|liegt)|[es] (liegen|liegt) keine Ware[n]) aus
    example: {en: no goods are on offer, de: es liegen keine Waren aus}
    pile: goods_offer

  goods_on_offer_number:
    says:
      en: "{number} good[s] (are|is) on offer"
      de: ({number} Ware[n] (liegen|liegt)|[es] (liegen|liegt) {number} Ware[n]) aus
    example: {en: 4 goods are on offer, de: liegen 4 Waren aus}
    then: count(goods_offer) == number
    shows: goods_offer

  goods_to_come:
    says:
      en: the next (goods are|good is) {goods}
      de: die (nächsten Waren sind|nächste Ware ist) {goods}
    example: {en: "the next goods are gold, fur", de: die nächste Ware ist Gold}
    next_from: goods_supply

  # Buildings

  buildings_owned:
    says:
      en: "{player} owns {buildings}"
      de: ({player} besitzt|besitzt {player}) {buildings}
    example: {en: Red owns Cathedral and Navy, de: Rot besitzt die Kathedrale und die Marine}
    text: As a Given, in the order bought, and with no "when bought" effect.
    pile: buildings

  buildings_owned_none:
    says:
      en: "{player} owns no building[s]"
      de: ({player} besitzt|besitzt {player}) keine Gebäude
    example: {en: Red owns no buildings, de: Rot besitzt keine Gebäude}
    pile: buildings

  buildings_on_offer:
    says:
      en: the building[s] on offer (are|is) {buildings}
      de:
        - die Gebäude {buildings} (liegen|liegt) aus
        - (liegen|liegt) die Gebäude {buildings} aus
    example:
      en: the buildings on offer are Monastery, Navigator
      de: die Gebäude Kloster und Navigator liegen aus
    pile: building_offer

  buildings_on_offer_none:
    says:
      en: no building[s] (are|is) on offer
      de: (keine Gebäude (liegen|liegt)|[es] (liegen|liegt) keine Gebäude) aus
    example: {en: no buildings are on offer, de: es liegen keine Gebäude aus}
    pile: building_offer

  buildings_on_offer_number:
    says:
      en: "{number} building[s] (are|is) on offer"
      de: ({number} Gebäude (liegen|liegt)|[es] (liegen|liegt) {number} Gebäude) aus
    example: {en: 5 buildings are on offer, de: liegen 5 Gebäude aus}
    then: count(building_offer) == number
    shows: building_offer

  buildings_on_offer_of_age:
    says:
      en: every building on offer is of {age}
      de: (jedes ausliegende Gebäude (ist|stammt)|(ist|stammt) jedes ausliegende Gebäude) aus {age}
    example: {en: every building on offer is of age 2, de: stammt jedes ausliegende Gebäude aus Zeitalter II}
    then: count(building_offer) > 0 and all(building.age == age for building in building_offer)
    shows: building_offer

  buildings_to_come:
    says:
      en: the next (buildings are|building is) {buildings}
      de: (die nächsten Gebäude sind|das nächste Gebäude ist) {buildings}
    example: {en: the next building is Navy, de: das nächste Gebäude ist die Marine}
    next_from: building_supply

  buildings_unsold:
    says:
      en: the unsold building[s] (are|is) {buildings}
      de: (die unverkauften Gebäude sind|sind die unverkauften Gebäude) {buildings}
    example: {en: "the unsold buildings are Monastery, Navigator", de: die unverkauften Gebäude sind Kloster und Stall}
    text: Those that left the game with their age.
    pile: unsold_buildings

  university_used:
    says:
      en: "{player} has used the University"
      de: ({player} hat|hat {player}) die Universität [schon] genutzt
    example: {en: Red has used the University, de: Rot hat die Universität schon genutzt}
    marker: university_used
    is: yes

  university_used_not:
    says:
      en: "{player} has not used the University"
      de: ({player} hat|hat {player}) die Universität [noch] nicht genutzt
    example: {en: Red has not used the University, de: Rot hat die Universität noch nicht genutzt}
    marker: university_used
    is: no

  # The map

  region_discovered:
    says:
      en: "{region} (is|are) discovered"
      de: ({region} ist|ist {region}) entdeckt
    example: {en: Peru is discovered, de: Peru ist entdeckt}
    text: As a Given, its counter is put away. Figures that a Given puts in a region make it discovered.
    marker: discovered
    is: yes
    given: move region.counter to counter_supply
    with_figures: yes

  region_discovered_not:
    says:
      en: "{region} (is|are) (undiscovered|not discovered)"
      de: ({region} ist|ist {region}) [noch] (unentdeckt|nicht entdeckt)
    example: {en: Peru is undiscovered, de: Peru ist unentdeckt}
    text: As a Given, it gets a counter if it has none.
    marker: discovered
    is: no
    given: draw 1 - count(region.counter) from counter_supply to region.counter

  regions_all_discovered:
    says:
      en: (every region is|all regions are) discovered
      de: (alle Regionen sind|sind alle Regionen|jede Region ist|ist jede Region) entdeckt
    example: {en: every region is discovered, de: alle Regionen sind entdeckt}
    given: |
      for region in regions:
        set region.discovered to yes
        move region.counter to counter_supply
    then: all(region.discovered for region in regions)
    shows: regions where not it.discovered

  region_good:
    says:
      en: "{region} has its good"
      de: ({region} hat|hat {region}) [noch] (seine|ihre) Ware
    example: {en: Peru has its good, de: Peru hat noch seine Ware}
    pile: good
    is: region.produces

  region_good_none:
    says:
      en: "{region} has no (good|goods)"
      de: ({region} hat|hat {region}) keine Ware [mehr]
    example: {en: Peru has no good, de: Peru hat keine Ware mehr}
    pile: good

  region_counter:
    says:
      en: >
        {region} hides a counter with {natives as number} native[s], ${money as number},
        ${per_soldier as number} per soldier and {vp as number} (VP|VPs)
      de: >
        ({region} verbirgt|verbirgt {region}) ein Plättchen mit {natives as number} Eingeborene[n|m],
        ${money as number}, ${per_soldier as number} (je|pro) Soldat und {vp as number} (SP|Siegpunkten)
    example:
      en: Peru hides a counter with 3 natives, $2, $3 per soldier and 5 VP
      de: Peru verbirgt ein Plättchen mit 3 Eingeborenen, 2$, 3$ je Soldat und 5 SP
    text: Any values, whether or not the box holds such a counter. As a Given, the region is undiscovered.
    pile: counter
    given: set region.discovered to no

  region_counter_none:
    says:
      en: "{region} hides no counter"
      de: ({region} verbirgt|verbirgt {region}) kein Plättchen
    example: {en: Peru hides no counter, de: Peru verbirgt kein Plättchen}
    pile: counter

  # Discoveries

  cards_held:
    says:
      en: "{player} has discovered {cards}"
      de: ({player} hat|hat {player}) {cards} entdeckt
    example: {en: Red has discovered China and India, de: Rot hat China und Indien entdeckt}
    text: The cards that the player holds.
    pile: cards

  cards_held_none:
    says:
      en: "{player} has (no cards|discovered nothing)"
      de: ({player} hat|hat {player}) keine Karte[n]
    example: {en: Red has no cards, de: Rot hat keine Karten}
    pile: cards

  cards_to_come:
    says:
      en: the next [discovery] (cards are|card is) {cards}
      de: die (nächste (Karte|Entdeckungskarte) ist|nächsten (Karten|Entdeckungskarten) sind) {cards}
    example: {en: the next discovery card is China, de: die nächste Entdeckungskarte ist China}
    next_from: card_deck

  counters_held:
    says:
      en: "{player} keeps {counters}"
      de: ({player} hat|hat {player}) {counters}
    example: {en: Red keeps Counter A and Counter K, de: Rot hat Plättchen A und Plättchen K}
    text: The counters of the regions that the player has discovered.
    pile: counters

  counters_held_number:
    says:
      en: "{player} (has|keeps) {number} counter[s]"
      de: ({player} hat|hat {player}) {number} Plättchen
    example: {en: Red has 2 counters, de: hat Rot 2 Plättchen}
    then: count(player.counters) == number
    shows: player.counters

  counters_to_come:
    says:
      en: the next (counters are|counter is) {counters}
      de: (das nächste Plättchen ist|die nächsten Plättchen sind) {counters}
    example: {en: the next counter is Counter K, de: das nächste Plättchen ist Plättchen K}
    next_from: counter_supply
