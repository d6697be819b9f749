# yaml-language-server: $schema=../schemas/rules.schema.json
# The map. Its goods and land borders are printed only on the board, so most of them are assumptions.

regions:
  canada:
    name: {en: Canada, de: Kanada}
    text: &region_text
      en: It starts with {this.produces}, and borders on {this.borders}.
      de: Hier liegt zu Beginn {this.produces}; die Region grenzt an {this.borders}.
    source: assumption
    order: 1
    good: fur
    borders: [new_england]

  new_england:
    name: {en: New England, de: Neuengland}
    text: *region_text
    source: assumption
    order: 2
    good: fish
    borders: [canada, virginia]

  virginia:
    name: {en: Virginia, de: Virginia}
    text: *region_text
    source: assumption
    order: 3
    good: tobacco
    borders: [new_england, florida]
    details:
      name:
        source: assumption
        decides_if: no
        text: {en: Neither rules text names this region., de: Kein Regeltext nennt den Namen dieser Region.}

  florida:
    name: {en: Florida, de: Florida}
    text: *region_text
    source: assumption
    order: 4
    good: rice
    borders: [virginia, new_spain, caribbean]

  caribbean:
    name: {en: Caribbean, de: Karibik}
    article: {en: the, de: die}
    text: *region_text
    source: assumption
    order: 5
    good: sugar
    borders: [florida, new_spain, new_granada]
    markers: {discovered: yes}
    details:
      borders:
        source: rulebook
        text:
          en: The Caribbean has three borders, and is the only region that starts discovered.
          de: Die Karibik hat drei Grenzen und ist als einzige Region von Anfang an entdeckt.

  new_spain:
    name: {en: New Spain, de: Neuspanien}
    text: *region_text
    source: assumption
    order: 6
    good: gold
    borders: [florida, caribbean, new_granada]

  new_granada:
    name: {en: New Granada, de: Neugranada}
    text: *region_text
    source: assumption
    order: 7
    good: cocoa
    borders: [new_spain, caribbean, peru, brazil]

  peru:
    name: {en: Peru, de: Peru}
    text: *region_text
    source: assumption
    order: 8
    good: silver
    borders: [new_granada, brazil]
    details:
      good:
        source: rulebook
        text: {en: The rulebook shows silver in Peru., de: Das Regelheft zeigt Silber in Peru.}

  brazil:
    name: {en: Brazil, de: Brasilien}
    text: *region_text
    source: assumption
    order: 9
    good: coffee
    borders: [new_granada, peru]
    details:
      name:
        source: assumption
        decides_if: no
        text: {en: Neither rules text names this region., de: Kein Regeltext nennt den Namen dieser Region.}

markers:
  discovered:
    name: {en: discovered, de: entdeckt}
    text:
      en: Figures can enter a region only once it is discovered.
      de: Figuren dürfen eine Region erst betreten, wenn sie entdeckt ist.
    source: short-rules
    of: region
    starts: no

piles:
  good:
    name: {en: good, de: Ware}
    text:
      en: A region's good lies face up until somebody earns it, and is never replaced.
      de: Die Ware einer Region liegt offen, bis jemand sie erhält, und wird nie ersetzt.
    source: short-rules
    holds: goods
    of: region

events:
  entered:  # the engine announces this one, after every `add` or `move` into a region
    name: {en: Entering a region, de: Betreten einer Region}
    text:
      en: Figures of a player have come into a region, in whatever way.
      de: Figuren eines Spielers sind in eine Region gekommen, gleich auf welchem Weg.
    source: short-rules
    takes: player, region

rules:
  regions_good:
    name: {en: A region's good, de: Die Ware einer Region}
    text:
      en: The first player with {figures_needed} figures in a region takes its good at once.
      de: Wer zuerst {figures_needed} Figuren in einer Region hat, nimmt sofort ihre Ware.
    source: short-rules
    details:
      any_way:
        source: assumption
        decides_if: |
          any(regions where any(it.good) and count(figures of player in it) >= figures_needed
              and (any(missionaries of player in it) or any(player.buildings)))
        text:
          en: It does not matter whether the figures came by dock, missionary, discovery or building.
          de: Es ist gleich, ob die Figuren über Dock, Missionar, Entdeckung oder Gebäude kamen.
    numbers: {figures_needed: 3}
    when:
      entered: |
        if count(figures of player in region) >= figures_needed:
          move region.good to player.goods
