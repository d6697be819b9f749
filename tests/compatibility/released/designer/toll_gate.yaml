description: A building that takes $1 from whoever attacks its owner.
buildings:
  toll_gate:
    name: Toll Gate
    age: 1
    text: Whoever attacks you pays you ${toll}, if they have it.
    numbers: {toll: 1}
    when:
      attacked: attacker pays $min(toll, attacker.money) to owner
