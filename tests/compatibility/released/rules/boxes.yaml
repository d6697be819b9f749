# yaml-language-server: $schema=../schemas/rules.schema.json
# Six of the eight event boxes; see also discovery.yaml and warfare.yaml.
# Once a box has resolved, its figures go back to the supply unless it `keeps_figures`.

boxes:
  initiative:
    name: {en: Initiative, de: Initiative}
    text:
      en: Each space pays ${per_space} times its number, and the figures stay to set the next turn order.
      de: Jedes Feld zahlt ${per_space} mal seine Nummer, und die Figuren bleiben für die nächste Reihenfolge stehen.
    source: short-rules
    details:
      payment:
        source: rulebook
        text: {en: The payment rises with the space., de: Die Zahlung steigt mit dem Feld.}
      one_each:
        source: short-rules
        text:
          en: The most figures that one player may have here is {per_player}.
          de: Jeder Spieler darf hier höchstens {per_player} Figur haben.
    numbers: {per_space: 1, per_player: 1}
    spaces: count(players)
    keeps_figures: yes
    conditions:
      one_each:
        require: count(figures of player in this) < per_player
        reason:
          en: Initiative takes only {per_player} figure of each player.
          de: Die Initiative nimmt von jedem Spieler nur {per_player} Figur auf.
    resolve: |
      for figure in this.figures:
        figure.owner gains $per_space * figure.space.number

  colonist_dock:
    name: {en: Colonist Dock, de: Kolonistendock}
    text:
      en: Each figure sails to a discovered region of its owner's choice, where its arrival power acts.
      de: Jede Figur segelt in eine entdeckte Region nach Wahl ihres Besitzers und nutzt dort ihre Ankunftsfähigkeit.
    source: short-rules
    details:
      order:
        source: rulebook
        text:
          en: The numbered spaces sail first, then X, then Y.
          de: Zuerst segeln die nummerierten Felder, dann X, dann Y.
    numbers: {per_player: 2, fewer: 1}
    spaces: per_player * count(players) - fewer
    named_spaces:
      x:
        name: {en: X, de: X}
        text: &reserved_text
          en: Only a building fills this space.
          de: Dieses Feld besetzt nur ein Gebäude.
        source: short-rules
        reserved: yes
      y: {name: {en: Y, de: Y}, text: *reserved_text, source: short-rules, reserved: yes}
    resolve: |
      for figure in this.figures:
        figure.owner chooses region from regions
        move figure to region
        announce arrival(figure, region)
    choices:
      region:
        prompt: {en: "Where does your {figure.kind} sail?", de: "Wohin segelt dein {figure.kind}?"}
        conditions:
          discovered:
            require: region.discovered
            reason: {en: "{region} is not discovered yet.", de: "{region} ist noch nicht entdeckt."}

  trade_goods:
    name: {en: Trade Goods, de: Handelswaren}
    text:
      en: For each figure, its owner takes one of the goods on offer.
      de: Für jede Figur nimmt ihr Besitzer eine Ware aus der Auslage.
    source: short-rules
    details:
      spaces:
        source: assumption
        text: &spaces_text {en: "The box has {space_count} spaces.", de: "Es gibt {space_count} Felder."}
    numbers: {space_count: 4}
    spaces: space_count
    resolve: |
      for figure in this.figures:
        figure.owner chooses good from goods_offer
        move good from goods_offer to figure.owner.goods
    choices:
      good:
        prompt: {en: Take a good., de: Nimm eine Ware.}
        missing: {en: That good is not on offer., de: Diese Ware liegt nicht aus.}

  merchant_shipping:
    name: {en: Merchant Shipping, de: Handelsschifffahrt}
    text:
      en: The player whose figures here are worth most takes the ship, and turn order settles a tie.
      de: Wessen Figuren hier am meisten zählen, nimmt das Schiff; bei Gleichstand entscheidet die Reihenfolge.
    source: short-rules
    spaces: unlimited
    resolve: |
      let bidders = players where any(figures of it in this)
      if any(bidders):
        let winner = first(bidders ranked by fleet_worth(it)).player
        winner gains ships_waiting ships
        set ships_waiting to 0

  capital_building:
    name: {en: Capital Building, de: Hauptstadtgebäude}
    also_called: [Gebäudekauf]
    text:
      en: For each figure, its owner may buy one of the buildings on offer.
      de: Für jede Figur darf ihr Besitzer ein Gebäude aus der Auslage kaufen.
    source: short-rules
    details:
      spaces: {source: assumption, text: *spaces_text}
    numbers: {space_count: 5}
    spaces: space_count
    resolve: |
      for figure in this.figures:
        figure.owner may choose building from building_offer
        buy(figure, building)
    choices:
      building:
        prompt: {en: "Buy a building?", de: "Kaufst du ein Gebäude?"}
        missing: {en: That building is not on offer., de: Dieses Gebäude liegt nicht aus.}
        conditions:
          affordable:
            require: chooser.money >= price(figure, building)
            reason:
              en: "{building} costs ${price(figure, building)}, and {chooser} has only ${chooser.money}."
              de: "{building} kostet ${price(figure, building)}, und {chooser} hat nur ${chooser.money}."

  specialists:
    name: {en: Specialists, de: Spezialisten}
    text:
      en: Each named space takes one figure, and gives its owner a figure for the next round.
      de: Jedes benannte Feld nimmt eine Figur auf und bringt ihrem Besitzer eine Figur für die nächste Runde.
    source: short-rules
    resolve: |
      for figure in this.figures:
        announce space_resolves(figure.space, figure.owner)
    named_spaces:
      captain:
        name: {en: captain, de: Kapitän}
        text: {en: Its owner gains a captain., de: Der Besitzer erhält einen Kapitän.}
        source: short-rules
        order: 1
        when: {space_resolves: owner gains a captain}
      merchant:
        name: {en: merchant, de: Händler}
        text: {en: Its owner gains a merchant., de: Der Besitzer erhält einen Händler.}
        source: short-rules
        order: 2
        when: {space_resolves: owner gains a merchant}
      missionary:
        name: {en: missionary, de: Missionar}
        text: {en: Its owner gains a missionary., de: Der Besitzer erhält einen Missionar.}
        source: short-rules
        order: 3
        when: {space_resolves: owner gains a missionary}
      soldier:
        name: {en: soldier, de: Soldat}
        text: {en: Its owner gains a soldier., de: Der Besitzer erhält einen Soldaten.}
        source: short-rules
        order: 4
        when: {space_resolves: owner gains a soldier}
      training:
        name: {en: training, de: Ausbildung}
        text:
          en: Its owner may pay ${fee} for a figure of any kind.
          de: Der Besitzer darf für ${fee} eine beliebige Figur nehmen.
        source: short-rules
        order: 5
        numbers: {fee: 5}
        when:
          space_resolves: |
            owner may choose kind from kinds
            owner pays $training_cost(kind, owner)
            owner gains a kind
        choices:
          kind:
            prompt: {en: "Train a figure?", de: "Bildest du eine Figur aus?"}
            conditions:
              affordable:
                require: chooser.money >= training_cost(kind, chooser)
                reason:
                  en: Training costs ${training_cost(kind, chooser)}, and {chooser} has only ${chooser.money}.
                  de: Die Ausbildung kostet ${training_cost(kind, chooser)}, und {chooser} hat nur ${chooser.money}.

procedures:
  buy:
    name: {en: Buying a building, de: Kauf eines Gebäudes}
    text:
      en: The buyer pays the price and keeps the building for the rest of the game.
      de: Der Käufer zahlt den Preis und behält das Gebäude bis zum Spielende.
    source: short-rules
    takes: figure, building
    do: |
      let buyer = figure.owner
      buyer pays $price(figure, building) for building
      move building from building_offer to buyer.buildings
      announce bought(building, buyer)

values:
  shipping_worth:
    name: {en: Worth in Merchant Shipping, de: Wert in der Handelsschifffahrt}
    text:
      en: An ordinary figure is worth {ordinary} in Merchant Shipping.
      de: Eine gewöhnliche Figur zählt in der Handelsschifffahrt {ordinary}.
    source: short-rules
    numbers: {ordinary: 1}
    takes: figure
    is: ordinary

  fleet_worth:
    name: {en: A player's worth in Merchant Shipping, de: Gesamtwert in der Handelsschifffahrt}
    text:
      en: The worth of all a player's figures in the box is added up.
      de: Die Werte aller Figuren eines Spielers in der Handelsschifffahrt werden zusammengezählt.
    source: short-rules
    takes: player
    is: sum(shipping_worth(figure) for figure in figures of player in merchant_shipping)

  list_price:  # a building that changes this one has a price of its own
    name: {en: Price of a building, de: Preis eines Gebäudes}
    text:
      en: A building's age sets its price.
      de: Das Zeitalter eines Gebäudes bestimmt seinen Preis.
    source: rulebook
    takes: building
    is: building.age.price

  price:  # a building that changes this one does so for its owner's later purchases
    name: {en: What a buyer pays, de: Was ein Käufer zahlt}
    text:
      en: The buyer pays the building's price.
      de: Der Käufer zahlt den Preis des Gebäudes.
    source: rulebook
    takes: figure, building
    is: list_price(building)

  training_cost:
    name: {en: Cost of training, de: Kosten der Ausbildung}
    text:
      en: A figure from the training space costs ${specialists.training.fee}.
      de: Eine Figur vom Ausbildungsfeld kostet ${specialists.training.fee}.
    source: rulebook
    takes: kind, player
    is: specialists.training.fee

markers:
  ships_waiting:
    name: {en: Ships waiting, de: Ausliegende Schiffe}
    text:
      en: The ship in Merchant Shipping stays there if nobody comes for it.
      de: Das Schiff in der Handelsschifffahrt bleibt liegen, wenn niemand es holt.
    source: short-rules

events:
  arrival:
    name: {en: Arrival, de: Ankunft}
    text:
      en: A figure has come from the dock into a region.
      de: Eine Figur ist vom Dock in einer Region angekommen.
    source: short-rules
    takes: figure, region
  bought:
    name: {en: When bought, de: Beim Kauf}
    text:
      en: A building has just been bought.
      de: Ein Gebäude wurde soeben gekauft.
    source: rulebook
    takes: building, buyer as player
  space_resolves:
    name: {en: A named space resolves, de: Ein benanntes Feld wird ausgewertet}
    text:
      en: It is the turn of a space on which a player has a figure.
      de: Ein Feld, auf dem ein Spieler eine Figur hat, ist an der Reihe.
    source: short-rules
    takes: space, player
