buildings:
  baerenhoehle:
    name: Große Mühle – windows-1252
    age: 1
    points: 010
