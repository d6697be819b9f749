description: A new resource, which a new box produces and buildings cost.
resources:
  wood: {name: wood, plural: wood}
boxes:
  forest:
    name: Forest
    text: Each figure cuts {per_figure} wood.
    numbers: {per_figure: 2}
    spaces: count(players) - 1
    before: capital_building
    resolve: |
      for figure in this.figures:
        figure.owner gains per_figure wood
  capital_building:
    choices:
      building:
        conditions:
          has_wood:
            require: chooser.wood >= timber(building)
            reason: "{building} takes {timber(building)} wood."
values:
  timber:
    name: Timber
    text: A building takes as much wood as the number of its age.
    takes: building
    is: building.age.number
rules:
  sawing:
    name: Sawing
    text: The buyer of a building pays its wood.
    when:
      before buy: figure.owner pays timber(building) wood
