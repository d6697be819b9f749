# Texts that are hard to print.
buildings:
  long_word:
    name: Donaudampfschifffahrtselektrizitätenhauptbetriebswerkbauunterbeamtengesellschaft
    age: 1
    price: 12345
    points: -3
    text: Die Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetzgebungskommission zahlt dir 3 SP.
  markup:
    name: "<b>Bold</b> & **Co** (\\)"
    age: 2
    text: "a < b & c > d, <i>x</i> &amp; **y** __z__ --u-- [link](http://a) 100% \\n ) ( «»„“ → ★ ≥ ½"
  cyrillic: {name: Адмиралтейство, age: 3, points: 12, text: "Каждый раунд вы получаете $2. Ναυπηγείο, Łódź, İzmir, Hội An."}
  from_the_right: {name: שוק הנמל, age: 1, text: تحصل على 3 نقاط في كل جولة من جولات اللعبة حتى نهاية العصر الثالث}
  wordless:
    name: Wordless
    age: 2
    numbers: {vp: 2}
    points: vp
    when:
      each_round: |
        if owner.ships > 1:
          owner gains $2
  bare: {name: Bare, age: 3, points: 6, display: {colour: "#f2e8a0", glyph: M12 3v18M6 9h12}}
  unbroken:
    name: A name that goes on and on, well past the end of any one line on a card
    age: 1
    text: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
