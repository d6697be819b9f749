# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Start auction, de: Startauktion}
description:
  en: The rulebook's auction for the first turn order, in place of chance and the seat bonus.
  de: Die Auktion des Regelhefts um die erste Reihenfolge, anstelle von Los und Startbonus.

procedures:
  decide_turn_order:
    text:
      en: Players raise or pass until one is left, and a pass takes the last free place in the turn order.
      de: Die Spieler erhöhen oder passen, bis einer übrig ist; wer passt, nimmt den letzten freien Platz der Reihenfolge.
    source: rulebook
    details:
      bidding:
        source: assumption
        text:
          en: Bidding goes in colour order, from ${lowest_bid} up to a player's money, and there is no seat bonus.
          de: Geboten wird in der Reihenfolge der Farben, ab ${lowest_bid} bis zum eigenen Geld, und es gibt keinen Startbonus.
      no_bid:
        source: assumption
        text:
          en: If nobody bids, the last one left is first and gets nothing else.
          de: Bietet niemand, wird der Übriggebliebene Erster und erhält sonst nichts.
    numbers: {lowest_bid: 1}
    do: |
      let bidders = seats
      let passed = []
      let next_bid = lowest_bid
      while count(bidders) > 1:
        for bidder in bidders:
          if count(bidders) > 1:
            bidder may choose bid from range(next_bid, bidder.money):
              set bidder.last_bid to bid
              set next_bid to bid + 1
            else:
              set bidders to bidders - bidder
              set passed to [bidder] + passed
      set turn_order to bidders + passed
      if first(bidders).last_bid > 0:
        reward_winner(first(bidders))
        reward_runner_up(first(passed))
    choices:
      bid:
        prompt: {en: "Raise, or decline to pass.", de: "Erhöhe, oder verzichte, um zu passen."}
        unit: money
        missing:
          en: A bid runs from ${next_bid} to the ${chooser.money} that {chooser} has.
          de: Ein Gebot reicht von ${next_bid} bis zu den ${chooser.money}, die {chooser} hat.

  reward_winner:
    name: {en: Winning the auction, de: Gewinn der Auktion}
    text:
      en: The winner pays their bid, takes a counter with its money, and puts a new colonist in the Caribbean.
      de: Der Gewinner zahlt sein Gebot, nimmt ein Plättchen samt Geld und setzt einen neuen Kolonisten in die Karibik.
    source: rulebook
    details:
      spare_counter:
        source: assumption
        text:
          en: The counter is a random one of those that no region got.
          de: Das Plättchen ist ein zufälliges von denen, die keine Region erhielt.
    takes: winner as player
    do: |
      winner pays $winner.last_bid
      draw 1 from counter_supply to winner.counters
      for counter in winner.counters:
        winner gains $counter.money for counter
      add a colonist of winner to caribbean

  reward_runner_up:
    name: {en: Second in the auction, de: Zweiter der Auktion}
    text:
      en: The second pays half their last bid, rounded up, and gains a specialist if that bid was ${specialist_from} or more.
      de: Der Zweite zahlt aufgerundet sein halbes letztes Gebot und erhält ab ${specialist_from} Gebot einen Spezialisten.
    source: rulebook
    numbers: {specialist_from: 8}
    takes: second as player
    do: |
      second pays $(second.last_bid + 1) / 2
      if second.last_bid >= specialist_from:
        second chooses specialist from kinds - colonist
        second gains a specialist
    choices:
      specialist:
        prompt: {en: Take a specialist., de: Nimm einen Spezialisten.}
        missing: {en: That is no specialist., de: Das ist kein Spezialist.}

markers:
  last_bid:
    name: {en: last bid, de: letztes Gebot}
    text:
      en: Each player's latest bid is noted until the auction ends.
      de: Das jüngste Gebot jedes Spielers wird bis zum Ende der Auktion notiert.
    source: rulebook
    of: player
