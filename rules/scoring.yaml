# yaml-language-server: $schema=../schemas/rules.schema.json
# Region Scoring at the end of each age, Final Scoring, and who wins.

phases:
  region_scoring:
    name: {en: Region Scoring, de: Regionenwertung}
    also_called: Gebietswertung
    text:
      en: At the end of each age, every region scores in which some player has at least {figures_needed} figures.
      de: Am Ende jedes Zeitalters wird jede Region gewertet, in der ein Spieler mindestens {figures_needed} Figuren hat.
    source: short-rules
    numbers: {figures_needed: 3}
    only_if: round == last_round_of(current_age)
    resolve: |
      for player in players:
        set player.vp_before_regions to player.vp
      for region in regions:
        if any(players where count(figures of it in region) >= figures_needed):
          resolve majority(region)
      for player in players:
        set player.last_region_vp to player.vp - player.vp_before_regions

  final_scoring:
    name: {en: Final Scoring, de: Schlusswertung}
    also_called: Endwertung
    text:
      en: After the last round, discoveries, buildings and the last income score, and the game ends.
      de: Nach der letzten Runde zählen Entdeckungen, Gebäude und das letzte Einkommen, dann endet das Spiel.
    source: short-rules
    only_if: round >= last_round_of(last(ages))
    resolve: |
      for player in players:
        score_discoveries(player)
        score_buildings(player)
        score_income(player)
      end the game

tables:
  majority:
    name: {en: Regions, de: Regionen}
    text:
      en: Players with a figure in the region are ranked by their number, and a standing not listed, such as a lone third, scores nothing.
      de: Wer Figuren in der Region hat, wird nach deren Zahl gereiht; ein nicht genannter Platz, etwa ein alleiniger dritter, bringt nichts.
    source: short-rules
    # `tied` is how many players share the rank. After two firsts the next player is third.
    rows:
      sole_first:
        name: {en: first alone, de: allein Erster}
        text: {en: "The only player with most figures gets {vp} VP.", de: "Wer allein die meisten Figuren hat, erhält {vp} SP."}
        source: short-rules
        order: 1
        numbers: {rank: 1, tied: 1, vp: 6}
      sole_second:
        name: {en: second alone, de: allein Zweiter}
        text: {en: "The only player in second place gets {vp} VP.", de: "Wer allein Zweiter ist, erhält {vp} SP."}
        source: short-rules
        order: 2
        numbers: {rank: 2, tied: 1, vp: 2}
      two_firsts:
        name: {en: two tied for first, de: zwei Erste}
        text:
          en: Two players tied for most get {vp} VP each, and nobody is second.
          de: Zwei gleichauf Führende erhalten je {vp} SP, und es gibt keinen Zweiten.
        source: short-rules
        order: 3
        numbers: {rank: 1, tied: 2, vp: 2}
      any_other_tie:
        name: {en: any other tie, de: jeder andere Gleichstand}
        text:
          en: Three or more tied for most, and players tied further down, get {vp} VP each.
          de: Drei oder mehr gleichauf an der Spitze und Spieler, die weiter hinten gleichauf liegen, erhalten je {vp} SP.
        source: short-rules
        order: 4
        otherwise: yes
        numbers: {vp: 0}
    takes: region
    resolve: |
      let present = players where any(figures of it in region)
      for standing in present ranked by count(figures of it in region):
        standing.player gains region_points(standing.player, region, standing) VP for region

procedures:
  score_discoveries:
    name: {en: Discoveries, de: Entdeckungen}
    text:
      en: A player scores the VP on their counters and cards.
      de: Ein Spieler erhält die SP auf seinen Plättchen und Karten.
    source: short-rules
    takes: player
    do: |
      for discovery in player.counters + player.cards:
        player gains discovery.vp VP for discovery

  score_buildings:
    name: {en: Buildings, de: Gebäude}
    text:
      en: A player scores the VP of their buildings, which count only now.
      de: Ein Spieler erhält die SP seiner Gebäude, die erst jetzt zählen.
    source: short-rules
    takes: player
    do: |
      for building in player.buildings:
        player gains points(building, player) VP for building

  score_income:
    name: {en: Last income, de: Letztes Einkommen}
    text:
      en: A player scores as many VP as their goods and ships paid in the last Income.
      de: Ein Spieler erhält so viele SP, wie seine Waren und Schiffe beim letzten Einkommen brachten.
    source: short-rules
    details:
      sets_only:
        source: rulebook
        text: {en: Money from buildings does not count., de: Geld aus Gebäuden zählt nicht mit.}
    takes: player
    do: player gains player.last_income VP

values:
  region_points:
    name: {en: VP for a region, de: SP für eine Region}
    text:
      en: A player gets the VP of the row that fits their standing.
      de: Ein Spieler erhält die SP der Zeile, die zu seinem Platz passt.
    source: short-rules
    takes: player, region, standing
    is: |
      sum(row.vp for row in majority where row.rank == standing.rank and row.tied == standing.tied)
      if standing.tied == 1 or any(majority where it.rank == standing.rank and it.tied == standing.tied)
      else sum(row.vp for row in otherwise(majority))

  points:  # a building's `points` replaces this
    name: {en: VP of a building, de: SP eines Gebäudes}
    text:
      en: A building that names no VP is worth none.
      de: Ein Gebäude, das keine SP nennt, bringt keine.
    source: rulebook
    takes: building, player
    is: 0

markers:
  vp_before_regions:
    name: {en: VP before Region Scoring, de: SP vor der Regionenwertung}
    text:
      en: Each player's VP are noted before the regions score, to tell what the regions brought.
      de: Vor der Wertung werden die SP notiert, um zu sehen, was die Regionen einbrachten.
    source: short-rules
    of: player
  last_region_vp:
    name: {en: VP from the last Region Scoring, de: SP aus der letzten Regionenwertung}
    text:
      en: The VP from the latest Region Scoring are noted to break a tie.
      de: Die SP der jüngsten Regionenwertung werden für einen Gleichstand notiert.
    source: short-rules
    of: player

ranking:
  most_vp:
    name: {en: VP, de: SP}
    text:
      en: The player with most VP wins.
      de: Wer die meisten SP hat, gewinnt.
    source: short-rules
    order: 1
    by: player.vp
  most_region_vp:
    name: {en: Last Region Scoring, de: Letzte Regionenwertung}
    text:
      en: A tie goes to the player with more VP from the last Region Scoring.
      de: Bei Gleichstand gewinnt, wer in der letzten Regionenwertung mehr SP bekam.
    source: short-rules
    order: 2
    by: player.last_region_vp
  most_money:
    name: {en: Money, de: Geld}
    text:
      en: After that, more money wins.
      de: Danach gewinnt, wer mehr Geld hat.
    source: short-rules
    order: 3
    by: player.money
  most_goods:
    name: {en: Goods, de: Waren}
    text:
      en: After that, more goods win.
      de: Danach gewinnt, wer mehr Waren hat.
    source: short-rules
    details:
      ships:
        source: assumption
        decides_if: player.ships > 0
        text: {en: Ships are not goods here., de: Schiffe zählen hier nicht als Waren.}
      shared_win:
        source: assumption
        decides_if: |
          any(players - player where it.vp == player.vp and it.last_region_vp == player.last_region_vp
              and it.money == player.money and count(it.goods) == count(player.goods))
        text: {en: Players who are still tied share the win., de: "Wer dann noch gleichauf liegt, teilt den Sieg."}
    order: 4
    by: count(player.goods)
