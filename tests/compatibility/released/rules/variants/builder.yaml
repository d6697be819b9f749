# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Builder, de: Baumeister}
description:
  en: The sixth figure of the 2011 expansion, as its reviews describe it.
  de: Die sechste Figur der Erweiterung von 2011, wie Rezensionen sie beschreiben.

figures:
  builder:
    name: {en: builder, de: Baumeister}
    also_called: Baumeistern
    text:
      en: >
        A builder is trained for free, buys a building for ${discount} less, and adds {first_bonus} VP
        to a sole first place in its region and {second_bonus} VP to a sole second.
      de: >
        Ein Baumeister wird kostenlos ausgebildet, kauft ein Gebäude ${discount} billiger und erhöht in seiner
        Region einen alleinigen ersten Platz um {first_bonus} SP, einen alleinigen zweiten um {second_bonus} SP.
    source: house-rule
    details:
      ties:
        source: assumption
        text:
          en: A builder adds nothing to a shared place.
          de: Bei einem geteilten Platz bringt ein Baumeister nichts.
    order: 5
    numbers: {discount: 5, first_bonus: 4, second_bonus: 2}
    changes:
      training_cost: 0
      price: max(0, value - discount)
      region_points: value + builder_bonus(standing) * count(builders of player in region)

values:
  builder_bonus:
    name: {en: VP for each builder, de: SP je Baumeister}
    text:
      en: A builder's bonus depends on its owner's standing in the region.
      de: Der Bonus eines Baumeisters hängt vom Platz seines Besitzers in der Region ab.
    source: house-rule
    takes: standing
    is: |
      0 if standing.tied > 1
      else builder.first_bonus if standing.rank == 1
      else builder.second_bonus if standing.rank == 2
      else 0
