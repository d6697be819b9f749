buildings:
  harbour:
    name: Harbour
    age: 1
    text: Each round you may pay ${fee} to land a colonist in a discovered region.
    numbers: {fee: 2}
    when:
      each_round: |
        if owner.money >= fee:
          owner may choose region from regions where region.discovered
          owner pays $fee
          add a colonist of owner to region
    points: count(regions where any(figures of owner in it))
