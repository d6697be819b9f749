boxes:
  mission:
    name: Mission
    text: Each figure earns 1 VP for each of its owner's missionaries in regions.
    spaces: 1
    resolve: |
      for figure in this.figures:
        figure.owner gains count(missionaries of figure.owner in regions) VP
advice:
  spots:
    mission:
      missionaries: count(missionaries of chooser in regions)
