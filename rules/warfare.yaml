# yaml-language-server: $schema=../schemas/rules.schema.json
# The Warfare box: battles and wars.

boxes:
  warfare:
    name: {en: Warfare, de: Kriegsführung}
    text:
      en: For each figure, its owner may fight one battle for free, or pay ${war_cost} for a war.
      de: Für jede Figur darf ihr Besitzer kostenlos eine Schlacht schlagen oder für ${war_cost} Krieg führen.
    source: short-rules
    details:
      spaces:
        source: assumption
        decides_if: refused and not this.has_room
        text: {en: "The box has {space_count} spaces.", de: "Es gibt {space_count} Felder."}
      declining:
        source: assumption
        decides_if: not refused and any(this.figures where none(fronts(it.owner)))
        text:
          en: Only attacks that lead to a front are offered, and declining stands for a fight in which nobody is hit.
          de: Angeboten werden nur Angriffe an einer Front; der Verzicht steht für einen Kampf ohne Treffer.
    numbers: {space_count: 4, war_cost: 10}
    spaces: space_count
    resolve: |
      for figure in this.figures:
        let attacker = figure.owner
        if any(fronts(attacker)):
          attacker may choose attack from [battle, war]
          if attack == battle:
            start_battle(attacker)
          else:
            attacker pays $war_cost
            start_war(attacker)
    choices:
      attack:
        prompt: {en: "Attack?", de: "Greifst du an?"}
        conditions:
          affordable:
            require: attack != war or chooser.money >= war_cost
            reason:
              en: A war costs ${war_cost}, and {chooser} has only ${chooser.money}.
              de: Ein Krieg kostet ${war_cost}, und {chooser} hat nur ${chooser.money}.

words:
  battle:
    name: {en: battle, de: Schlacht}
    text: {en: Fight one enemy in one region., de: Kämpfe gegen einen Gegner in einer Region.}
    source: short-rules
  war:
    name: {en: war, de: Krieg}
    text: {en: Fight one enemy on every front., de: Kämpfe gegen einen Gegner an allen Fronten.}
    source: short-rules

procedures:
  start_battle:
    name: {en: Starting a battle, de: Beginn einer Schlacht}
    text:
      en: The attacker names a region, then an enemy with whom it is a front.
      de: Der Angreifer nennt eine Region und dann einen Gegner, mit dem dort eine Front besteht.
    source: short-rules
    takes: attacker as player
    do: |
      attacker chooses region from fronts(attacker)
      attacker chooses enemy from enemies(attacker, region)
      announce attacked(enemy, attacker)
      fight(attacker, enemy, region)
    choices:
      region:
        prompt: {en: "Where is the battle?", de: "Wo ist die Schlacht?"}
        missing:
          en: A battle needs a front, which is a region shared with an enemy where at least one of you has a soldier.
          de: Eine Schlacht braucht eine Front, also eine geteilte Region mit mindestens einem Soldaten einer der beiden Seiten.
      enemy:
        prompt: {en: "Whom do you attack in {region}?", de: "Wen greifst du in {region} an?"}
        missing:
          en: "{chooser} has no front with that player in {region}."
          de: "{chooser} hat in {region} keine Front mit diesem Spieler."

  start_war:
    name: {en: Starting a war, de: Beginn eines Krieges}
    text:
      en: The attacker names an enemy, and there is a battle on every front between them.
      de: Der Angreifer nennt einen Gegner, und an jeder Front zwischen beiden kommt es zur Schlacht.
    source: short-rules
    details:
      order:
        source: assumption
        decides_if: count(fronts(player)) > 1
        text:
          en: The battles of a war are fought in the order of the regions.
          de: Die Schlachten eines Krieges folgen der Reihenfolge der Regionen.
    takes: attacker as player
    do: |
      attacker chooses enemy from players
      announce attacked(enemy, attacker)
      for region in regions where is_front(attacker, enemy, region):
        fight(attacker, enemy, region)
    choices:
      enemy:
        prompt: {en: "On whom do you make war?", de: "Gegen wen führst du Krieg?"}
        conditions:
          front:
            require: any(regions where is_front(chooser, enemy, it))
            reason:
              en: "{chooser} has no front with {enemy}."
              de: "{chooser} hat keine Front mit {enemy}."

  fight:
    name: {en: Fighting a battle, de: Eine Schlacht schlagen}
    text:
      en: Each shot kills one figure of the other side, and all victims fall together, so a soldier who is hit still fires.
      de: Jeder Schuss tötet eine Figur der Gegenseite, und alle Opfer fallen zugleich, sodass auch Getroffene schießen.
    source: short-rules
    details:
      victims:
        source: assumption
        decides_if: any(fronts(player) where count(distinct(each.kind for each in figures of player in it)) > 1)
        text:
          en: Each side chooses the victims of its own shots, the attacker first.
          de: Jede Seite wählt die Opfer ihrer eigenen Schüsse, der Angreifer zuerst.
      third_players:
        source: rulebook
        text: {en: Other players in the region take no part., de: Andere Spieler in der Region bleiben unbeteiligt.}
    takes: attacker as player, defender as player, region
    do: |
      let fallen = []
      attacker chooses victims from groups(figures of defender in region, attacking_shots(attacker, region)):
        set fallen to victims
      defender chooses victims from groups(figures of attacker in region, defending_shots(defender, region)):
        set fallen to fallen + victims
      remove fallen
    choices:
      victims:
        prompt: {en: "Whom do you hit in {region}?", de: "Wen triffst du in {region}?"}
        missing:
          en: Name one enemy figure for each shot, or all there are.
          de: Nenne für jeden Schuss eine gegnerische Figur, oder alle vorhandenen.

values:
  is_front:
    name: {en: Front, de: Front}
    text:
      en: A front is a region that two players share, where at least one of them has a soldier.
      de: Eine Front ist eine Region, in der zwei Spieler stehen und mindestens einer von ihnen einen Soldaten hat.
    source: short-rules
    takes: attacker as player, enemy as player, region
    is: |
      enemy != attacker
      and any(figures of attacker in region) and any(figures of enemy in region)
      and (any(soldiers of attacker in region) or any(soldiers of enemy in region))

  enemies:
    name: {en: Enemies in a region, de: Gegner in einer Region}
    text:
      en: These are the players with whom the attacker has a front in a region.
      de: Mit diesen Spielern hat der Angreifer in einer Region eine Front.
    source: short-rules
    takes: attacker as player, region
    is: players where it != attacker and any(figures of it in region) and is_front(attacker, it, region)

  fronts:
    name: {en: A player's fronts, de: Fronten eines Spielers}
    text:
      en: These are the regions in which the attacker stands and has an enemy.
      de: In diesen Regionen steht der Angreifer und hat dort einen Gegner.
    source: short-rules
    takes: attacker as player
    is: regions where any(figures of attacker in it) and any(enemies(attacker, it))

  attacking_shots:
    name: {en: The attacker's shots, de: Schüsse des Angreifers}
    text:
      en: Each of the attacker's soldiers in the region fires {per_soldier} shot.
      de: Jeder Soldat des Angreifers in der Region gibt {per_soldier} Schuss ab.
    source: short-rules
    numbers: {per_soldier: 1}
    takes: attacker as player, region
    is: per_soldier * count(soldiers of attacker in region)

  defending_shots:
    name: {en: The defender's shots, de: Schüsse des Verteidigers}
    text:
      en: Each of the defender's soldiers in the region fires {per_soldier} shot.
      de: Jeder Soldat des Verteidigers in der Region gibt {per_soldier} Schuss ab.
    source: short-rules
    numbers: {per_soldier: 1}
    takes: defender as player, region
    is: per_soldier * count(soldiers of defender in region)

events:
  attacked:
    name: {en: Being attacked, de: Angegriffen werden}
    text:
      en: A player has been named as the enemy of a battle or a war.
      de: Ein Spieler wurde als Gegner einer Schlacht oder eines Krieges genannt.
    source: short-rules
    takes: defender as player, attacker as player
