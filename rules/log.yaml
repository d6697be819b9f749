# yaml-language-server: $schema=../schemas/rules.schema.json
# What the log says. Each key under `log` is the beginning of a line of that rule, and "" passes the line in silence.
# Nothing here changes play, and a line that is not named here gets a stock sentence.

phases:
  new_turn_order:
    log:
      remove initiative.figures: ""
  next_round:
    log:
      increase round: ""
  refresh_buildings:
    log:
      move building_offer:
        if: any(building_offer)
        en: "The age ends, and what is unsold leaves the game: {building_offer}"
        de: "Das Zeitalter endet, und Unverkauftes geht aus dem Spiel: {building_offer}"
  refresh_goods:
    log:
      move goods_offer: ""

boxes:
  initiative:
    log:
      figure.owner gains:
        en: "{figure.owner} gains ${amount} for space {figure.space.number}"
        de: "{figure.owner} erhält ${amount} für Feld {figure.space.number}"

  colonist_dock:
    log:
      figure.owner chooses:
        en: "{figure.owner} ships {figure} to {region}"
        de: "{figure.owner} verschifft {figure} nach {region}"
      move figure: ""
      no region:
        en: "{figure.owner} leaves {figure} ashore"
        de: "{figure.owner} lässt {figure} an Land"

  trade_goods:
    log:
      figure.owner chooses: {en: "{chooser} takes {good}", de: "{chooser} nimmt {good}"}
      move good: ""
      no good: {en: "{chooser} takes no good", de: "{chooser} nimmt keine Ware"}
      no option for good:
        if: none(goods_offer)
        en: No good is left for {chooser}
        de: Für {chooser} ist keine Ware mehr übrig

  merchant_shipping:
    log:
      winner gains:
        - if: amount > 0 and count(bidders) > 1
          en: "{winner} comes first with a worth of {fleet_worth(winner)}, and takes {amount ships}"
          de: "{winner} liegt mit dem Wert {fleet_worth(winner)} vorn und nimmt {amount ships}"
        - if: amount > 0
          en: "{winner} takes {amount ships}"
          de: "{winner} nimmt {amount ships}"
      set ships_waiting: ""

  capital_building:
    log:
      figure.owner may choose: {en: "{chooser} buys {building}", de: "{chooser} kauft {building}"}
      no building: {en: "{chooser} buys nothing", de: "{chooser} kauft nichts"}
      no option for building:
        - if: none(building_offer)
          en: No building is left for {chooser}
          de: Für {chooser} ist kein Gebäude mehr übrig
        - if: none(building_offer where price(figure, it) <= chooser.money)
          en: >
            {chooser} has only ${chooser.money} and cannot buy: the cheapest building costs
            ${min(price(figure, each) for each in building_offer)}
          de: >
            {chooser} hat nur ${chooser.money} und kann nicht kaufen: Das billigste Gebäude kostet
            ${min(price(figure, each) for each in building_offer)}

  discovery:
    log:
      player may choose:
        en: "{player} sends {party} on an expedition"
        de: "{player} schickt {party} auf eine Expedition"
      no party: {en: "{player} sends no expedition", de: "{player} schickt keine Expedition los"}

  specialists:
    named_spaces:
      training:
        log:
          owner may choose: {en: "{owner} trains {1 kind}", de: "{owner} bildet {1 kind} aus"}
          owner pays:
            if: amount > 0
            en: "{owner} pays ${amount} for the training"
            de: "{owner} zahlt ${amount} für die Ausbildung"
          no kind: {en: "{owner} trains nobody", de: "{owner} bildet niemanden aus"}

  warfare:
    log:
      attacker may choose:
        - if: attack == battle
          en: "{attacker} goes into battle"
          de: "{attacker} zieht in die Schlacht"
        - if: attack == war
          en: "{attacker} goes to war"
          de: "{attacker} zieht in den Krieg"
      attacker pays: {en: "{attacker} pays ${amount} for the war", de: "{attacker} zahlt ${amount} für den Krieg"}
      no attack: {en: "{attacker} keeps the peace", de: "{attacker} hält Frieden"}
      let attacker:
        if: none(fronts(figure.owner))
        en: "{figure.owner} has no front on which to attack"
        de: "{figure.owner} hat keine Front für einen Angriff"

procedures:
  hand_out_supplies:
    log:
      player gains $starting_money:
        en: "{player} starts with ${amount} and {starting_colonists colonists}"
        de: "{player} beginnt mit ${amount} und {starting_colonists colonists}"
      player gains starting_colonists: ""
  decide_turn_order:
    log:
      player gains:
        if: amount > 0
        en: "{player} gains ${amount} for starting in place {ahead + 1}"
        de: "{player} erhält ${amount} für Startplatz {ahead + 1}"
  offer_ship:
    log:
      set ships_waiting:
        en: Merchant Shipping offers {ships ships}
        de: Die Handelsschifffahrt bietet {ships ships}

  buy:
    log:
      buyer pays:
        if: amount == 0
        en: "{buyer} pays nothing for {building}"
        de: "{buyer} zahlt nichts für {building}"
      move building: ""

  expedition:
    log:
      player chooses:
        en: "{player}'s expedition sets out for {region}"
        de: Die Expedition von {player} bricht nach {region} auf
      remove party: ""
  explore_region:
    log:
      reveal: ""
      if party_worth:
        - en: >
            {player}'s expedition succeeds: its strength is {party_worth(player, party)}, and the natives' is
            {first(region.counter).natives}
          de: >
            Die Expedition von {player} gelingt: Sie hat Stärke {party_worth(player, party)}, die Eingeborenen haben
            {first(region.counter).natives}
        - en: "{player}'s expedition succeeds with a strength of {party_worth(player, party)}"
          de: Die Expedition von {player} gelingt mit Stärke {party_worth(player, party)}
      announce expedition_failed:
        - en: >
            {player}'s expedition fails: its strength is {party_worth(player, party)}, and the natives' is
            {first(region.counter).natives}. {player} loses {party}
          de: >
            Die Expedition von {player} scheitert: Sie hat Stärke {party_worth(player, party)}, die Eingeborenen haben
            {first(region.counter).natives}. {player} verliert {party}
        # For those who have not seen the counter.
        - en: "{player}'s expedition fails with a strength of {party_worth(player, party)}. {player} loses {party}"
          de: Die Expedition von {player} scheitert mit Stärke {party_worth(player, party)}. {player} verliert {party}
  discover:
    log:
      set region.discovered: {en: "{player} has discovered {region}", de: "{player} hat {region} entdeckt"}
      add settlers:
        if: settlers > 0
        en: "{player} settles {settlers colonists} there"
        de: "{player} siedelt dort {settlers colonists} an"
  explore_by_card:
    log:
      draw 1: ""
      let card: {en: "{player} draws the card {first(drawn_card)}", de: "{player} zieht die Karte {first(drawn_card)}"}
      move drawn_card to player.cards:
        en: >
          {player}'s expedition succeeds: its strength is {party_worth(player, party)}, and the natives' is
          {card.natives}. {player} keeps the card
        de: >
          Die Expedition von {player} gelingt: Sie hat Stärke {party_worth(player, party)}, die Eingeborenen haben
          {card.natives}. {player} behält die Karte
      move drawn_card to card_deck:
        en: >
          {player}'s expedition fails: its strength is {party_worth(player, party)}, and the natives' is
          {card.natives}. {player} loses {party}, and the card is shuffled back
        de: >
          Die Expedition von {player} scheitert: Sie hat Stärke {party_worth(player, party)}, die Eingeborenen haben
          {card.natives}. {player} verliert {party}, und die Karte wird wieder eingemischt
  reward:
    log:
      player gains $discovery.money:
        if: amount > 0
        en: The discovery brings {player} ${amount}
        de: Die Entdeckung bringt {player} ${amount}
      player gains $discovery.per_soldier:
        if: amount > 0
        en: "{player} plunders ${amount} more with {soldiers in party}"
        de: "{player} erbeutet mit {soldiers in party} weitere ${amount}"

  start_battle:
    log:
      attacker chooses region: {en: "{attacker} attacks in {region}", de: "{attacker} greift in {region} an"}
      attacker chooses enemy: {en: "{attacker} takes on {enemy}", de: "{attacker} tritt gegen {enemy} an"}
  start_war:
    log:
      attacker chooses: {en: "{attacker} declares war on {enemy}", de: "{attacker} erklärt {enemy} den Krieg"}
  fight:
    log:
      let fallen:
        en: >
          In {region}, {attacker} has a firepower of {attacking_shots(attacker, region)} against {defender}'s
          {defending_shots(defender, region)}
        de: >
          In {region} hat {attacker} Feuerkraft {attacking_shots(attacker, region)} und {defender}
          Feuerkraft {defending_shots(defender, region)}
      attacker chooses:
        en: "{attacker} hits {victims} of {defender}'s"
        de: "{attacker} trifft {victims} von {defender}"
      defender chooses:
        en: "{defender} hits {victims} of {attacker}'s"
        de: "{defender} trifft {victims} von {attacker}"

  score_income:
    log:
      player gains:
        if: amount > 0
        en: "{player} scores {amount VP} for the last income"
        de: "{player} erhält {amount VP} für das letzte Einkommen"

tables:
  income_sets:
    log:
      player gains:
        en: "{player} earns ${amount} for a set of {each_set.row}"
        de: "{player} verdient ${amount} mit dem Satz „{each_set.row}“"
  majority:
    log:
      standing.player gains:
        - if: standing.tied == 1 and standing.rank == 1
          en: "{standing.player} is first in {region} and scores {amount VP}"
          de: "{standing.player} ist in {region} Erster und erhält {amount VP}"
        - if: standing.tied == 1 and standing.rank == 2
          en: "{standing.player} is second in {region} and scores {amount VP}"
          de: "{standing.player} ist in {region} Zweiter und erhält {amount VP}"
        - if: standing.tied == 1
          en: "{standing.player} is in place {standing.rank} in {region} and scores {amount VP}"
          de: "{standing.player} belegt in {region} Platz {standing.rank} und erhält {amount VP}"
        - if: standing.rank == 1
          en: "{standing.player} is in a {standing.tied}-way tie for first in {region} and scores {amount VP}"
          de: "{standing.player} ist in {region} einer von {standing.tied} Ersten und erhält {amount VP}"
        - if: standing.rank == 2
          en: "{standing.player} is in a {standing.tied}-way tie for second in {region} and scores {amount VP}"
          de: "{standing.player} ist in {region} einer von {standing.tied} Zweiten und erhält {amount VP}"
        - en: "{standing.player} shares place {standing.rank} in {region} and scores {amount VP}"
          de: "{standing.player} teilt sich in {region} Platz {standing.rank} und erhält {amount VP}"

figures:
  merchant:
    log:
      owner gains: {en: "The merchant brings {owner} ${amount}", de: "Der Händler bringt {owner} ${amount}"}
  missionary:
    log:
      add converts:
        if: converts(owner) > 0
        en: The missionary brings {converts(owner) colonists} along for {owner}
        de: Der Missionar bringt für {owner} {converts(owner) colonists} mit

actions:
  swap:
    log:
      replace figure:
        en: "{player} swaps {figure} in {figure.place} for a colonist"
        de: "{player} tauscht in {figure.place} {figure} gegen 1 Kolonisten"

buildings:
  new_world_cartography:
    log:
      owner chooses: {en: "{owner} charts {region}", de: "{owner} kartiert {region}"}
  indian_allies:
    log:
      owner chooses: {en: "{owner} finds allies in {region}", de: "{owner} findet Verbündete in {region}"}
  privateers:
    log:
      victim pays:
        if: amount > 0
        en: "{owner}'s privateers take ${amount} from {victim}"
        de: Die Freibeuter von {owner} nehmen {victim} ${amount} ab
  university:
    log:
      owner may choose space:
        en: "{owner} uses the University to move up from {space} to the front"
        de: "{owner} rückt mit der Universität von {space} nach vorn"
      owner may choose privilege:
        en: "{owner} uses the University to go first"
        de: "{owner} wird mit der Universität Erster"
      no space: &university_kept
        en: "{owner} saves the University for later"
        de: "{owner} hebt sich die Universität auf"
      no privilege: *university_kept
      no option for space: ""
      set owner.university_used: ""
  stable:
    log:
      owner may choose: {en: "{owner} saddles up in {origin}", de: "{owner} sattelt in {origin}"}
      owner chooses:
        en: "{owner}'s soldier rides from {origin} to {destination}"
        de: Der Soldat von {owner} reitet aus {origin} nach {destination}
      move first: ""
      no origin: {en: "{owner} leaves the horses in the Stable", de: "{owner} lässt die Pferde im Stall"}
      no option for origin: {en: "{owner} has no soldier who could ride", de: "{owner} hat keinen Soldaten, der reiten kann"}
  migration:
    log:
      owner may choose: {en: "{owner} starts a migration in {origin}", de: "{owner} beginnt eine Wanderung in {origin}"}
      owner chooses migrants: {en: "{owner} sends {migrants} off", de: "{owner} schickt {migrants} los"}
      owner chooses destination:
        en: "{owner} moves {migrants} from {origin} to {destination}"
        de: "{owner} zieht {migrants} aus {origin} nach {destination}"
      move migrants: ""
      no origin: {en: "{owner}'s colonists stay where they are", de: "Die Kolonisten von {owner} bleiben, wo sie sind"}
      no option for origin: {en: "{owner} has no colonist who could move", de: "{owner} hat keinen Kolonisten, der ziehen kann"}
