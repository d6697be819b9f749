# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Curious buildings, de: Kuriose Gebäude}
description:
  en: Four new buildings, each of a sort that the base game lacks.
  de: Vier neue Gebäude, jedes von einer Art, die dem Grundspiel fehlt.

buildings:
  customs_house:
    name: {en: Customs House, de: Zollhaus}
    text:
      en: You gain ${per_ship} for each ship that you gain, by any rule.
      de: Du erhältst ${per_ship} für jedes Schiff, das du erhältst, gleich wodurch.
    source: house-rule
    age: 1
    numbers: {per_ship: 8}
    when:
      ships gained: owner gains $per_ship * amount

  royal_charter:
    name: {en: Royal Charter, de: Königlicher Freibrief}
    text:
      en: Once a game, just before Placement, you may gain {recruits colonist}. Each copy works once.
      de: Einmal im Spiel darfst du direkt vor dem Einsetzen {recruits} Kolonisten nehmen. Jedes Exemplar wirkt einmal.
    source: house-rule
    age: 1
    copies: 2
    numbers: {recruits: 5}
    when:
      before placement: |
        if not this.spent:
          owner may choose charter from [this]
          owner gains recruits colonists
          set charter.spent to yes
    choices:
      charter:
        prompt:
          en: Use your Royal Charter for {recruits colonist}?
          de: Löst du deinen Freibrief für {recruits} Kolonisten ein?
    log:
      owner may choose: {en: "{owner} redeems the Royal Charter", de: "{owner} löst den Königlichen Freibrief ein"}
      no charter:
        en: "{owner} saves the Royal Charter for later"
        de: "{owner} hebt sich den Königlichen Freibrief auf"
      set charter.spent: ""

  spy_ring:
    name: {en: Spy Ring, de: Spionagering}
    text:
      en: Each round you may borrow a rival's building that acts in Building Benefits. It acts for you as well.
      de: Jede Runde darfst du ein Gebäude eines Gegners nutzen, das bei den Gebäudevorteilen wirkt. Es wirkt auch für dich.
    source: house-rule
    age: 2
    when:
      each_round: |
        owner may choose rival from players - owner where any(borrowable(rival))
        owner chooses building from borrowable(rival)
        announce building_benefits to building for owner
        announce each_round(owner) to building
    choices:
      rival:
        prompt: {en: "Borrow a building? Choose its owner.", de: "Leihst du ein Gebäude? Wähle seinen Besitzer."}
        missing: {en: That is no rival with a building to borrow., de: Das ist kein Gegner mit einem Gebäude zum Leihen.}
      building:
        prompt: {en: "Which of {rival}'s buildings do you borrow?", de: "Welches Gebäude von {rival} leihst du?"}
        missing:
          en: That is none of {rival}'s buildings that act in Building Benefits.
          de: Das ist keines der Gebäude von {rival}, die bei den Gebäudevorteilen wirken.
    log:
      owner may choose: {en: "{owner} sends spies to {rival}", de: "{owner} schickt Spione zu {rival}"}
      owner chooses: {en: "{owner} borrows {building} from {rival}", de: "{owner} leiht sich {building} von {rival}"}
      no rival: {en: "{owner} sends no spies", de: "{owner} schickt keine Spione los"}

  folly:
    name: {en: Folly, de: Lustschloss}
    text:
      en: It is worth {vp} VP. It costs ${first_price}, and ${markdown} less for each round that it has lain unsold.
      de: Es ist {vp} SP wert. Es kostet ${first_price}, und für jede Runde, die es unverkauft auslag, ${markdown} weniger.
    source: house-rule
    age: 2
    numbers: {vp: 9, first_price: 22, markdown: 6}
    points: vp
    price: max(0, first_price - markdown * this.rounds_unsold)

values:
  borrowable:
    name: {en: Buildings to borrow, de: Gebäude zum Leihen}
    text:
      en: Any building that acts in Building Benefits can be borrowed, unless it is switched off or a Spy Ring.
      de: Jedes Gebäude, das bei den Gebäudevorteilen wirkt, ist zu leihen, außer es ruht oder ist ein Spionagering.
    source: house-rule
    takes: lender as player
    is: |
      lender.buildings where (acts_at(it, each_round) or acts_at(it, building_benefits))
      and acts_for(it, lender) and it != spy_ring

markers:
  spent:
    name: {en: spent, de: eingelöst}
    text:
      en: A Royal Charter that has been used is marked.
      de: Ein Königlicher Freibrief, der genutzt wurde, wird markiert.
    source: house-rule
    of: building
    each_copy: yes
    starts: no
  rounds_unsold:
    name: {en: rounds unsold, de: Runden unverkauft}
    text:
      en: At the end of each round, a Folly that is still on offer gets a mark.
      de: Am Ende jeder Runde erhält ein Lustschloss, das noch ausliegt, eine Marke.
    source: house-rule
    of: building
    when:
      before refresh_buildings: |
        if folly in building_offer:
          increase folly.rounds_unsold by 1
    log:
      increase folly:
        en: "The Folly is still unsold, and is marked down"
        de: "Das Lustschloss ist noch nicht verkauft und wird billiger"
