buildings:
  faehre:
    name: Große Mühle – utf-8-marked
    age: 1
    points: 010
