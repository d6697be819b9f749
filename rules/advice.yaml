# yaml-language-server: $schema=../schemas/rules.schema.json
# What the bots look at. Nothing here says what is good: they learn that (see docs/bots.md).
# The files in weights/ go by these names. After a change here, run `aoe3 tune`.

advice:
  table_sizes: [4, 3, 4, 5, 4, 2, 4, 4]

  moments:
    age: current_age
    rounds_to_scoring: min(2, last_round_of(current_age) - round)

  spots:
    initiative:
      taken: &taken count(spot.figures)
      money_to_spare: min(1, max(-5, chooser.money - current_age.price))
      goes_first: chooser == first(players)
    colonist_dock:
      taken: *taken
    trade_goods:
      taken: *taken
      matches: count(chooser.goods where it in goods_offer)
      ships: chooser.ships
    merchant_shipping:
      lead: |
        fleet_worth(chooser) - max(fleet_worth(rival) for rival in players where rival != chooser)
        if any(spot.figures) else 0
      unclaimed: none(spot.figures)
      goods_without_ship: count(chooser.goods) / 2 - chooser.ships
    capital_building:
      taken: *taken
      money_to_spare: |
        min(1, max(-6, chooser.money - current_age.price * (1 + count(figures of chooser in spot))))
      on_offer: building_offer
    discovery:
      strength: party_worth(chooser, figures of chooser in discovery)
      within_reach: count(figures of chooser in discovery) + count(figures of chooser in hand)
    specialists: {}
    training:
      can_pay: chooser.money >= specialists.training.fee
      rich: chooser.money >= specialists.training.fee + current_age.price
    warfare:
      soldiers: count(soldiers of chooser in regions)
      own: &own count(figures of chooser in spot)

  other_spots:
    taken: *taken
    own: *own
    money: chooser.money / 5

  outlook:
    discoveries: sum(discovery.vp for discovery in player.counters + player.cards)
    building_points: sum(points(building, player) for building in player.buildings)
    buildings: player.buildings
    money: player.money
    money_for_one: min(player.money, current_age.price)
    money_for_two: min(player.money, 2 * current_age.price)
    can_buy: player.money >= current_age.price
    income: player.last_income
    goods: count(player.goods)
    kinds_of_goods: count(distinct(player.goods))
    ships: player.ships
    hand: figures of player in hand
    explorers: party_worth(player, figures of player in discovery)
    explorers_for_one: min(5, party_worth(player, figures of player in discovery))
    at_the_dock: count(figures of player in colonist_dock)
    in_regions: count(figures of player in regions)
    soldiers: count(soldiers of player in regions)
    footholds: count(regions where any(figures of player in it))
    near_a_good: count(regions where any(it.good) and count(figures of player in it) == regions_good.figures_needed - 1)
    strongholds: count(regions where count(figures of player in it) >= region_scoring.figures_needed)
    firsts: |
      count(region for region in regions where any(figures of player in region)
        and all(count(figures of rival in region) < count(figures of player in region) for rival in players - player))
    safe_firsts: |
      count(region for region in regions where count(figures of player in region) > 2
        and all(count(figures of rival in region) + 1 < count(figures of player in region) for rival in players - player))
    firsts_or_level: |
      count(region for region in regions where any(figures of player in region)
        and none(players where count(figures of it in region) > count(figures of player in region)))
    firsts_or_seconds: |
      count(region for region in regions where any(figures of player in region)
        and count(players where count(figures of it in region) >= count(figures of player in region)) <= 2)
    goes_first: player == first(players)
    goes_last: player == last(players)

phases:
  placement:
    choices:
      spot:
        features:
          in_hand: count(figures of chooser in hand)
          owns: chooser.buildings

boxes:
  colonist_dock:
    choices:
      region:
        features:
          own: &own_there count(figures of chooser in region)
          lead: &lead |
            count(figures of chooser in region)
            - max(count(figures of rival in region) for rival in players where rival != chooser)
          ahead: count(players where count(figures of it in region) > count(figures of chooser in region))
          towards_good: |
            1 + count(figures of chooser in region) + (converts(chooser) if figure.kind == missionary else 0)
            if any(region.good) else 0
          missionary_lead: |
            count(figures of chooser in region)
            - max(count(figures of rival in region) for rival in players where rival != chooser)
            if figure.kind == missionary else 0
  trade_goods:
    choices:
      good:
        features:
          alike: count(chooser.goods where it == good)
          alike_with_ship: count(chooser.goods where it == good) if chooser.ships > 0 else 0
  capital_building:
    choices:
      building:
        features:
          points: points(building, chooser)
  discovery:
    choices:
      party:
        features:
          strength: party_worth(chooser, party)
          strength_for_cards: 0 if any(regions where not it.discovered) else party_worth(chooser, party)
  specialists:
    named_spaces:
      training:
        choices:
          kind:
            features:
              money: chooser.money / 10
  warfare:
    choices:
      attack:
        features:
          soldiers: count(soldiers of chooser in regions)
          money: chooser.money / 10

procedures:
  expedition:
    choices:
      region:
        features:
          sure: any(seen(region.counter, chooser) where it.natives <= party_worth(chooser, party))
          doomed: any(seen(region.counter, chooser) where it.natives > party_worth(chooser, party))
  start_battle:
    choices:
      region:
        features:
          shots: attacking_shots(chooser, region)
          lead: *lead
          lead_after: |
            count(figures of chooser in region) + attacking_shots(chooser, region)
            - max(count(figures of rival in region) for rival in players where rival != chooser)
      enemy:
        features:
          shots_back: defending_shots(enemy, region)
          lead: count(figures of chooser in region) - count(figures of enemy in region)
  start_war:
    choices:
      enemy:
        features:
          more_shots: |
            sum(attacking_shots(chooser, region) - defending_shots(enemy, region)
              for region in regions where is_front(chooser, enemy, region))

buildings:
  indian_allies:
    choices:
      region:
        features: {own: *own_there, lead: *lead}
  university:
    choices:
      space:
        features: {box: box}
  stable:
    choices:
      origin:
        features:
          lead: &origin_lead |
            count(figures of chooser in origin)
            - max(count(figures of rival in origin) for rival in players where rival != chooser)
      destination:
        features:
          lead: &destination_lead |
            count(figures of chooser in destination)
            - max(count(figures of rival in destination) for rival in players where rival != chooser)
  migration:
    choices:
      origin:
        features: {lead: *origin_lead}
      destination:
        features: {lead: *destination_lead}
