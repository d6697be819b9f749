settings: {most_buildings: 5}
boxes:
  capital_building:
    choices:
      building:
        conditions:
          room:
            require: count(chooser.buildings) < most_buildings
            reason: "{chooser} has {most_buildings} buildings already."
