# yaml-language-server: $schema=../schemas/rules.schema.json
# The 34 capital buildings. In a building's rules, `owner` is the player who has it.
# Figures that a building puts in or moves between regions use no arrival power.

buildings:
  # Age I

  settlers:
    name: {en: Settlers, de: Siedler}
    text:
      en: Each round you gain {per_round colonist}.
      de: Du erhältst jede Runde {per_round} Kolonisten.
    source: rulebook
    age: 1
    copies: 2
    numbers: {per_round: 1}
    when:
      each_round: owner gains per_round colonist

  monastery:
    name: {en: Monastery, de: Kloster}
    text:
      en: Each round you gain {per_round missionary}.
      de: Du erhältst jede Runde {per_round missionary}.
    source: rulebook
    age: 1
    numbers: {per_round: 1}
    when:
      each_round: owner gains per_round missionary

  trade_routes:
    name: {en: Trade Routes, de: Handelsrouten}
    text:
      en: Each round you gain {per_round merchant}.
      de: Du erhältst jede Runde {per_round} Händler.
    source: rulebook
    age: 1
    numbers: {per_round: 1}
    when:
      each_round: owner gains per_round merchant

  training_grounds:
    name: {en: Training Grounds, de: Übungsplatz}
    text:
      en: Each round you gain {per_round soldier}.
      de: Du erhältst jede Runde {per_round} Soldaten.
    source: rulebook
    age: 1
    numbers: {per_round: 1}
    when:
      each_round: owner gains per_round soldier

  indentured_servitude:
    name: {en: Indentured Servitude, de: Schuldknechtschaft}
    text:
      en: Each round a new colonist of yours goes on dock space X.
      de: Jede Runde kommt ein neuer Kolonist von dir auf das Dockfeld X.
    source: rulebook
    age: 1
    when:
      each_round: |
        if colonist_dock.x.has_room:
          add a colonist of owner to colonist_dock.x

  conquistador:
    name: {en: Conquistador, de: Konquistador}
    text:
      en: Each round you put {per_round soldier} from the supply into Discovery.
      de: Du setzt jede Runde {per_round} Soldaten aus dem Vorrat in die Entdeckung.
    source: rulebook
    age: 1
    numbers: {per_round: 1}
    when:
      each_round: add per_round soldier of owner to discovery

  navigator:
    name: {en: Navigator, de: Navigator}
    text:
      en: Each round you put {per_round captain} from the supply into Discovery.
      de: Du setzt jede Runde {per_round captain} aus dem Vorrat in die Entdeckung.
    source: rulebook
    age: 1
    numbers: {per_round: 1}
    when:
      each_round: add per_round captain of owner to discovery

  conquest_of_the_inca_empire:
    name: {en: Conquest of the Inca Empire, de: Eroberung des Inkareichs}
    text:
      en: When you buy it, you gain ${loot}.
      de: Beim Kauf erhältst du ${loot}.
    source: rulebook
    age: 1
    numbers: {loot: 20}
    when:
      bought: owner gains $loot

  trading_post:
    name: {en: Trading Post, de: Handelsposten}
    text:
      en: Each round you gain ${per_round}.
      de: Du erhältst jede Runde ${per_round}.
    source: rulebook
    age: 1
    numbers: {per_round: 5}
    when:
      each_round: owner gains $per_round

  new_world_cartography:
    name: {en: New World Cartography, de: Kartografie der Neuen Welt}
    text:
      en: It is worth {vp} VP, and on buying it you discover a region with no party, for its counter, money and colonist.
      de: Beim Kauf entdeckst du ohne Expedition eine Region, mit Plättchen, Geld und Kolonist, und am Ende erhältst du {vp} SP.
    source: rulebook
    details:
      none_left:
        source: assumption
        text:
          en: With no undiscovered region left, nothing happens when it is bought.
          de: Ist keine Region mehr unentdeckt, geschieht beim Kauf nichts.
    age: 1
    numbers: {vp: 4}
    points: vp
    when:
      bought: |
        owner chooses region from unknown_regions
        discover(owner, [], region)
    choices:
      region:
        prompt: {en: "Which region do you discover?", de: "Welche Region entdeckst du?"}
        missing: {en: That region is discovered already., de: Diese Region ist schon entdeckt.}

  # Age II

  indian_allies:
    name: {en: Indian Allies, de: Indianische Verbündete}
    text:
      en: When you buy it, {allies} new soldiers join you in a region where you have a figure.
      de: Beim Kauf kommen {allies} neue Soldaten in eine Region, in der du eine Figur hast.
    source: rulebook
    age: 2
    numbers: {allies: 2}
    when:
      bought: |
        owner chooses region from regions
        add allies soldiers of owner to region
    choices:
      region:
        prompt: {en: "Where do the allies join you?", de: "Wo stoßen die Verbündeten zu dir?"}
        conditions:
          present:
            require: any(figures of owner in region)
            reason: {en: "{owner} has no figure in {region}.", de: "{owner} hat keine Figur in {region}."}

  privateers:
    name: {en: Privateers, de: Freibeuter}
    text:
      en: Before any other building acts each round, every other player pays you ${per_ship} for each of your ships.
      de: Bevor in einer Runde andere Gebäude wirken, zahlt dir jeder Mitspieler ${per_ship} je Schiff, das du hast.
    source: rulebook
    details:
      too_poor:
        source: assumption
        text:
          en: A player who cannot pay in full pays all they have.
          de: Wer nicht alles zahlen kann, zahlt, was er hat.
    age: 2
    numbers: {per_ship: 1}
    when:
      before building_benefits: |
        for victim in players - owner:
          victim pays $min(per_ship * owner.ships, victim.money) to owner

  ship_yards:
    name: {en: Ship Yards, de: Werften}
    text:
      en: Each round you gain {per_round captain}.
      de: Du erhältst jede Runde {per_round captain}.
    source: rulebook
    age: 2
    numbers: {per_round: 1}
    when:
      each_round: owner gains per_round captain

  cathedral:
    name: {en: Cathedral, de: Kathedrale}
    text:
      en: Each of your missionaries brings {extra colonist} more than usual.
      de: Jeder deiner Missionare bringt {extra} Kolonisten mehr mit als sonst.
    source: rulebook
    age: 2
    numbers: {extra: 1}
    changes:
      converts: value + extra

  taxation:
    name: {en: Taxation, de: Besteuerung}
    text:
      en: Each round you gain ${per_round}, and it is worth {vp} VP.
      de: Du erhältst jede Runde ${per_round} und am Ende {vp} SP.
    source: rulebook
    age: 2
    numbers: {per_round: 10, vp: 2}
    points: vp
    when:
      each_round: owner gains $per_round

  university:
    name: {en: University, de: Universität}
    text:
      en: Once a game you may go to the front of a box or of the turn order, and it is worth {vp} VP.
      de: Einmal im Spiel darfst du in einem Ereignisfeld oder in der Reihenfolge nach vorn, und am Ende erhältst du {vp} SP.
    source: rulebook
    details:
      moments:
        source: assumption
        text:
          en: >
            Its owner is asked just before Initiative, Colonist Dock and Capital Building (one figure moves to space 1),
            and just before Placement, Merchant Shipping and Discovery (the owner becomes first, and stays so).
          de: >
            Gefragt wird direkt vor Initiative, Kolonistendock und Hauptstadtgebäude (eine Figur rückt auf Feld 1)
            sowie direkt vor Einsetzen, Handelsschifffahrt und Entdeckung (der Besitzer wird Erster und bleibt es).
    age: 2
    numbers: {vp: 5}
    points: vp
    when:
      jump_the_queue:
        event: [before initiative, before colonist_dock, before capital_building]
        do: |
          if not owner.university_used:
            owner may choose space from (figure.space for figure in figures of owner in box)
            move first(space.figures) to the front
            set owner.university_used to yes
      go_first:
        event: [before placement, before merchant_shipping, before discovery]
        do: |
          if not owner.university_used and owner != first(players):
            owner may choose privilege from [first_in_turn_order]
            move owner to the front
            set owner.university_used to yes
    choices:
      space:
        prompt:
          en: Use the University to move a figure to the front of {box}?
          de: Rückst du mit der Universität eine Figur in {box} nach vorn?
        missing: {en: "{owner} has no figure on that space.", de: "{owner} hat dort keine Figur."}
        conditions:
          behind:
            require: space.number > 1  # a named space has the number 0
            reason:
              en: Only a figure on a numbered space behind the first can move up.
              de: Nur eine Figur auf einem nummerierten Feld hinter dem ersten kann vorrücken.
      privilege:
        prompt:
          en: Use the University to become first in turn order?
          de: Wirst du mit der Universität Erster in der Reihenfolge?

  west_indies_company:
    name: {en: West Indies Company, de: Westindien-Kompanie}
    text:
      en: Each round you draw {per_round} random good from the supply, if any is left.
      de: Du ziehst jede Runde {per_round} zufällige Ware aus dem Vorrat, solange er reicht.
    source: rulebook
    age: 2
    numbers: {per_round: 1}
    when:
      each_round: draw per_round from goods_supply to owner.goods

  colonization_laws:
    name: {en: Colonization Laws, de: Kolonialgesetze}
    text:
      en: Each round a new colonist of yours goes on dock space Y.
      de: Jede Runde kommt ein neuer Kolonist von dir auf das Dockfeld Y.
    source: rulebook
    age: 2
    when:
      each_round: |
        if colonist_dock.y.has_room:
          add a colonist of owner to colonist_dock.y

  rum_distillery:
    name: {en: Rum Distillery, de: Rumbrennerei}
    text:
      en: In Income you gain ${per_sugar} for each sugar, on top of your sets.
      de: Beim Einkommen erhältst du zusätzlich zu deinen Sätzen ${per_sugar} je Zucker.
    source: rulebook
    details:
      ships:
        source: assumption
        text:
          en: Ships are not sugar.
          de: Schiffe zählen nicht als Zucker.
    age: 2
    numbers: {per_sugar: 3}
    when:
      income_paid: owner gains $per_sugar * count(owner.goods where it == sugar)

  marketplace:
    name: {en: Marketplace, de: Marktplatz}
    text:
      en: Each round you gain {per_round merchant}.
      de: Du erhältst jede Runde {per_round} Händler.
    source: rulebook
    age: 2
    numbers: {per_round: 1}
    when:
      each_round: owner gains per_round merchant

  military_academy:
    name: {en: Military Academy, de: Militärakademie}
    text:
      en: Each round you gain {per_round soldier}.
      de: Du erhältst jede Runde {per_round} Soldaten.
    source: rulebook
    age: 2
    numbers: {per_round: 1}
    when:
      each_round: owner gains per_round soldier

  fortress:
    name: {en: Fortress, de: Festung}
    text:
      en: Each round you gain {per_round soldier}.
      de: Du erhältst jede Runde {per_round} Soldaten.
    source: rulebook
    age: 2
    numbers: {per_round: 1}
    when:
      each_round: owner gains per_round soldier

  stable:
    name: {en: Stable, de: Stall}
    text:
      en: Each round you may move one soldier to a bordering discovered region.
      de: Du darfst jede Runde einen Soldaten in eine angrenzende entdeckte Region ziehen.
    source: rulebook
    age: 2
    when:
      each_round: |
        owner may choose origin from regions
        owner chooses destination from origin.borders
        move first(soldiers of owner in origin) to destination
    choices:
      origin:
        prompt: {en: "Move a soldier? Choose its region.", de: "Ziehst du einen Soldaten? Wähle seine Region."}
        conditions:
          has_soldier:
            require: any(soldiers of owner in origin)
            reason: {en: "{owner} has no soldier in {origin}.", de: "{owner} hat keinen Soldaten in {origin}."}
          way_out:
            require: any(origin.borders where it.discovered)
            reason:
              en: No discovered region borders on {origin}.
              de: An {origin} grenzt keine entdeckte Region.
      destination:
        prompt: {en: "Where does the soldier ride?", de: "Wohin reitet der Soldat?"}
        missing: {en: "That does not border on {origin}.", de: "Das grenzt nicht an {origin}."}
        conditions:
          discovered: &destination_discovered
            require: destination.discovered
            reason: {en: "{destination} is not discovered yet.", de: "{destination} ist noch nicht entdeckt."}

  # Age III

  militia:
    name: {en: Militia, de: Miliz}
    text:
      en: In each battle that you defend, the number of your shots goes up by {shots}.
      de: In jeder Schlacht, in der du verteidigst, hast du {shots} Schuss mehr.
    source: rulebook
    details:
      no_front:
        source: assumption
        text:
          en: The Militia makes no front.
          de: Die Miliz schafft keine Front.
      no_target:
        source: assumption
        text:
          en: The Militia is no target, though the rulebook lets the attacker waste a shot on it.
          de: Die Miliz ist kein Ziel, auch wenn das Regelheft einen vergeblichen Schuss auf sie erlaubt.
    age: 3
    numbers: {shots: 1}
    changes:
      defending_shots: value + shots

  mercantilism:
    name: {en: Mercantilism, de: Merkantilismus}
    text:
      en: "{per_good} VP for each of your goods."
      de: "{per_good} SP für jede deiner Waren."
    source: rulebook
    age: 3
    numbers: {per_good: 1}
    points: per_good * count(owner.goods)

  population:
    name: {en: Population, de: Bevölkerung}
    text:
      en: 1 VP for every {figures_per_vp} of your figures in regions, rounded down.
      de: 1 SP für je {figures_per_vp} deiner Figuren in Regionen, abgerundet.
    source: rulebook
    age: 3
    numbers: {figures_per_vp: 2}
    points: count(figures of owner in regions) / figures_per_vp

  navy:
    name: {en: Navy, de: Marine}
    text:
      en: "{per_ship} VP for each of your ships."
      de: "{per_ship} SP für jedes deiner Schiffe."
    source: rulebook
    age: 3
    numbers: {per_ship: 4}  # as in the rulebook's appendix; its running text says 3
    points: per_ship * owner.ships

  power:
    name: {en: Power, de: Macht}
    text:
      en: "{per_soldier} VP for each of your soldiers in regions."
      de: "{per_soldier} SP für jeden deiner Soldaten in Regionen."
    source: rulebook
    age: 3
    numbers: {per_soldier: 2}
    points: per_soldier * count(soldiers of owner in regions)

  prosperity:
    name: {en: Prosperity, de: Wohlstand}
    text:
      en: "{per_building} VP for each of your buildings."
      de: "{per_building} SP für jedes deiner Gebäude."
    source: rulebook
    details:
      itself:
        source: assumption
        text:
          en: Prosperity counts itself.
          de: Der Wohlstand zählt sich selbst mit.
    age: 3
    numbers: {per_building: 2}
    points: per_building * count(owner.buildings)

  glory:
    name: {en: Glory, de: Ruhm}
    text:
      en: "{per_region} VP for each region with a figure of yours."
      de: "{per_region} SP für jede Region mit einer Figur von dir."
    source: rulebook
    age: 3
    numbers: {per_region: 2}
    points: per_region * count(regions where any(figures of owner in it))

  wealth:
    name: {en: Wealth, de: Reichtum}
    text:
      en: 1 VP for every ${money_per_vp} that you have, rounded down.
      de: 1 SP für je ${money_per_vp} in deinem Besitz, abgerundet.
    source: rulebook
    age: 3
    numbers: {money_per_vp: 5}
    points: owner.money / money_per_vp

  migration:
    name: {en: Migration, de: Migration}
    text:
      en: Each round you may move up to {most} colonists from one region to another.
      de: Du darfst jede Runde bis zu {most} Kolonisten aus einer Region in eine andere ziehen.
    source: rulebook
    details:
      colonists_only:
        source: assumption
        text:
          en: Specialists do not migrate.
          de: Spezialisten wandern nicht.
      discovered:
        source: assumption
        text:
          en: The colonists can go only to a discovered region.
          de: Die Kolonisten dürfen nur in eine entdeckte Region ziehen.
    age: 3
    numbers: {most: 2}
    when:
      each_round: |
        owner may choose origin from regions
        owner chooses migrants from groups(colonists of owner in origin, 1, most)
        owner chooses destination from regions - origin
        move migrants to destination
    choices:
      origin:
        prompt: {en: "Move colonists? Choose their region.", de: "Ziehst du Kolonisten? Wähle ihre Region."}
        allows: swap
        conditions:
          has_colonist:
            require: any(colonists of owner in origin)
            reason: {en: "{owner} has no colonist in {origin}.", de: "{owner} hat keinen Kolonisten in {origin}."}
          way_out:
            require: any(regions where it.discovered and it != origin)
            reason: {en: No other region is discovered., de: Keine andere Region ist entdeckt.}
      migrants:
        prompt: {en: "How many leave {origin}?", de: "Wie viele verlassen {origin}?"}
        missing:
          en: Up to {most} of your colonists in {origin} can go, and no specialists.
          de: Bis zu {most} deiner Kolonisten in {origin} dürfen gehen, aber keine Spezialisten.
      destination:
        prompt: {en: "Where do they go?", de: "Wohin ziehen sie?"}
        missing: {en: They must go to another region., de: Sie müssen in eine andere Region ziehen.}
        conditions:
          discovered: *destination_discovered

  factory:
    name: {en: Factory, de: Fabrik}
    text:
      en: Each round you gain ${per_round}, and it is worth {vp} VP.
      de: Du erhältst jede Runde ${per_round} und am Ende {vp} SP.
    source: rulebook
    age: 3
    numbers: {per_round: 25, vp: 5}
    points: vp
    when:
      each_round: owner gains $per_round

words:
  first_in_turn_order:
    name: {en: Turn Order, de: Reihenfolge}
    text:
      en: The University's owner becomes first, and that order lasts.
      de: Der Besitzer der Universität wird Erster, und diese Reihenfolge bleibt.
    source: rulebook

markers:
  university_used:
    name: {en: University used, de: Universität genutzt}
    text:
      en: The University acts only once in a game.
      de: Die Universität wirkt nur einmal im Spiel.
    source: rulebook
    of: player
    starts: no

piles:
  building_supply:
    name: {en: supply of buildings, de: Gebäudevorrat}
    text:
      en: The buildings of all ages wait face down.
      de: Die Gebäude aller Zeitalter warten verdeckt.
    source: short-rules
    holds: buildings
    face_down: yes
    starts_full: yes
  building_offer:
    name: {en: buildings on offer, de: Gebäudeauslage}
    text:
      en: These buildings can be bought, and are not refilled before the round's end.
      de: Diese Gebäude sind zu kaufen und werden erst am Rundenende ergänzt.
    source: short-rules
    holds: buildings
  buildings:
    name: {en: buildings, de: Gebäude}
    text:
      en: A player's buildings lie in the order bought, and act for them.
      de: Die Gebäude eines Spielers liegen in der Reihenfolge des Kaufs und wirken für ihn.
    source: short-rules
    holds: buildings
    of: player
  unsold_buildings:
    name: {en: unsold buildings, de: unverkaufte Gebäude}
    text:
      en: Buildings left on offer when their age ends are out of the game.
      de: Gebäude, die am Ende ihres Zeitalters noch ausliegen, sind aus dem Spiel.
    source: short-rules
    holds: buildings
