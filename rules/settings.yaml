# yaml-language-server: $schema=../schemas/rules.schema.json
# The numbers of set-up and of the round. Try another with: --set settings.starting_money=20

settings:
  fewest_players: 2
  starting_money: 10
  starting_colonists: 5
  seat_bonus: 1  # extra starting money for each player ahead in the turn order
  new_colonists: 5  # for each player after each round
  buildings_on_offer: 5
  goods_on_offer: 4

ages:
  age_1:
    name: {en: Age I, de: Zeitalter I}
    text: &age_text
      en: It lasts {rounds} rounds, and its buildings cost ${price} unless they have a price of their own.
      de: Es dauert {rounds} Runden, und seine Gebäude kosten ${price}, sofern sie keinen eigenen Preis haben.
    source: rulebook
    number: 1
    numbers: {rounds: 3, price: 10}
  age_2:
    name: {en: Age II, de: Zeitalter II}
    text: *age_text
    source: rulebook
    number: 2
    numbers: {rounds: 3, price: 14}
  age_3:
    name: {en: Age III, de: Zeitalter III}
    text: *age_text
    source: rulebook
    number: 3
    numbers: {rounds: 2, price: 20}

values:
  last_round_of:
    name: {en: Last round of an age, de: Letzte Runde eines Zeitalters}
    text:
      en: The ages follow one another, each for its number of rounds.
      de: Die Zeitalter folgen aufeinander, jedes mit seiner Zahl von Runden.
    source: rulebook
    takes: age
    is: sum(other.rounds for other in ages where other.number <= age.number)

  age_in:
    name: {en: Age of a round, de: Zeitalter einer Runde}
    text:
      en: A round belongs to the first age that has not ended before it.
      de: Eine Runde gehört zum ersten Zeitalter, das nicht schon vorher geendet hat.
    source: rulebook
    takes: wanted_round as number
    is: first(ages where last_round_of(it) >= wanted_round or it == last(ages))

  current_age:
    name: {en: Current age, de: Laufendes Zeitalter}
    text:
      en: The age follows from the round.
      de: Das Zeitalter ergibt sich aus der Runde.
    source: rulebook
    is: age_in(round)
