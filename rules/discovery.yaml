# yaml-language-server: $schema=../schemas/rules.schema.json
# The Discovery box and its expeditions. What they find is in counters_and_cards.yaml.

boxes:
  discovery:
    name: {en: Discovery, de: Entdeckung}
    text:
      en: In turn order each player may send some of their figures here on one expedition, and the rest stay.
      de: Reihum darf jeder Spieler einige seiner Figuren von hier auf eine Expedition schicken; die übrigen bleiben.
    source: short-rules
    details:
      nothing_left:
        source: assumption
        decides_if: none(card_deck) and none(unknown_regions)
        text:
          en: With no region and no card left to discover, nobody is asked.
          de: Ist weder eine Region noch eine Karte übrig, wird niemand gefragt.
    spaces: unlimited
    keeps_figures: yes
    resolve: |
      for player in players:
        if any(figures of player in this) and (any(card_deck) or any(unknown_regions)):
          player may choose party from groups(figures of player in this)
          expedition(player, party)
    choices:
      party:
        prompt: {en: "Who goes on the expedition?", de: "Wer geht auf die Expedition?"}
        missing:
          en: "{chooser} has only {figures of chooser in this} in Discovery."
          de: "{chooser} hat in der Entdeckung nur {figures of chooser in this}."

procedures:
  expedition:
    name: {en: Expedition, de: Expedition}
    text:
      en: The party leaves for an undiscovered region, or for a card once there is none, and goes back to the supply, win or lose.
      de: Die Gruppe bricht zu einer unentdeckten Region auf, sonst zu einer Karte, und geht in jedem Fall in den Vorrat zurück.
    source: short-rules
    details:
      no_arrival:
        source: short-rules
        text:
          en: No figure of the party uses an arrival power.
          de: Keine Figur der Gruppe nutzt eine Ankunftsfähigkeit.
    takes: player, party as figures
    do: |
      if any(unknown_regions):
        player chooses region from unknown_regions
        remove party
        explore_region(player, party, region)
      else:
        remove party
        explore_by_card(player, party)
    choices:
      region:
        prompt: {en: "Where does the party go?", de: "Wohin geht die Expedition?"}
        missing:
          en: Only an undiscovered region can be explored. It needs a counter, too.
          de: Nur eine unentdeckte Region kann erkundet werden. Sie braucht außerdem ein Plättchen.

  explore_region:
    name: {en: Exploring a region, de: Erkunden einer Region}
    text:
      en: The counter is shown, and goes back face down unless the party is worth at least its natives.
      de: Das Plättchen wird gezeigt; zählt die Gruppe weniger als die Eingeborenen darauf, wird es wieder verdeckt.
    source: short-rules
    takes: player, party as figures, region
    do: |
      reveal region.counter to witnesses(player)
      if party_worth(player, party) >= first(region.counter).natives:
        discover(player, party, region)
      else:
        announce expedition_failed(player, party)

  discover:
    name: {en: Discovering a region, de: Entdecken einer Region}
    text:
      en: The player keeps the counter, takes its reward, and puts {settlers colonist} from the supply in the region.
      de: Der Spieler behält das Plättchen, nimmt seinen Lohn und setzt {settlers} neuen Kolonisten in die Region.
    source: short-rules
    numbers: {settlers: 1}
    takes: player, party as figures, region
    do: |
      let counter = first(region.counter)
      move region.counter to player.counters
      reward(player, party, counter)
      set region.discovered to yes
      add settlers colonists of player to region

  explore_by_card:
    name: {en: Exploring by card, de: Erkunden mit einer Karte}
    text:
      en: A card is drawn and kept if the party is worth at least its natives, or else shuffled back.
      de: Eine Karte wird gezogen; zählt die Gruppe weniger als ihre Eingeborenen, wird sie wieder eingemischt.
    source: short-rules
    details:
      nobody_placed:
        source: short-rules
        text:
          en: A card pays its reward, but puts no colonist on the map.
          de: Eine Karte bringt ihren Lohn, aber keinen Kolonisten auf den Spielplan.
    takes: player, party as figures
    do: |
      draw 1 from card_deck to drawn_card
      let card = first(drawn_card)
      if party_worth(player, party) >= card.natives:
        move drawn_card to player.cards
        reward(player, party, card)
      else:
        move drawn_card to card_deck
        shuffle card_deck
        announce expedition_failed(player, party)

  reward:
    name: {en: Reward of a discovery, de: Lohn einer Entdeckung}
    text:
      en: A discovery pays its money, and its bonus for each soldier in the party.
      de: Eine Entdeckung zahlt ihr Geld und für jeden Soldaten der Gruppe ihren Bonus.
    source: short-rules
    takes: player, party as figures, discovery
    do: |
      player gains $discovery.money for discovery
      player gains $discovery.per_soldier * count(soldiers in party) for soldier

values:
  unknown_regions:
    name: {en: Undiscovered regions, de: Unentdeckte Regionen}
    text:
      en: An expedition can go to any region that is undiscovered and hides a counter.
      de: Eine Expedition kann in jede unentdeckte Region gehen, in der ein Plättchen liegt.
    source: short-rules
    is: regions where not it.discovered and any(it.counter)

  expedition_worth:
    name: {en: Worth on an expedition, de: Wert auf einer Expedition}
    text:
      en: An ordinary figure is worth {ordinary} on an expedition.
      de: Eine gewöhnliche Figur zählt auf einer Expedition {ordinary}.
    source: short-rules
    numbers: {ordinary: 1}
    takes: figure
    is: ordinary

  party_worth:
    name: {en: Worth of a party, de: Wert einer Gruppe}
    text:
      en: The worth of all figures in the party is added up.
      de: Die Werte aller Figuren der Gruppe werden zusammengezählt.
    source: short-rules
    takes: player, party as figures
    is: sum(expedition_worth(figure) for figure in party)

  witnesses:
    name: {en: Who sees a counter, de: Wer ein Plättchen sieht}
    text:
      en: Every player sees the counter that an expedition turns up.
      de: Alle Spieler sehen das Plättchen, das eine Expedition aufdeckt.
    source: short-rules
    takes: explorer as player
    is: players

events:
  expedition_failed:
    name: {en: Failed expedition, de: Gescheiterte Expedition}
    text:
      en: A party was too weak, and has gone back to the supply.
      de: Eine Gruppe war zu schwach und ist in den Vorrat zurückgegangen.
    source: short-rules
    takes: player, party as figures
