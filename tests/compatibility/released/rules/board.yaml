# yaml-language-server: $schema=../schemas/rules.schema.json
# How the browser table draws the game. Nothing here changes play, and whatever has no hint is still drawn.
# A glyph is an SVG path in a square of 24 by 24. The map is 600 wide and 640 high.

players:
  red: {display: {colour: "#c0352b"}}
  blue: {display: {colour: "#2563b0"}}
  yellow: {display: {colour: "#f2c81f"}}
  green: {display: {colour: "#2b7d46"}}
  orange: {display: {colour: "#f08a24"}}

resources:
  money: {display: {colour: "#8a6510"}}
  vp: {display: {colour: "#8c2f39", glyph: M12 3l2.7 6 6.3.6-4.8 4.3 1.5 6.5-5.7-3.5-5.7 3.5 1.5-6.5L3 9.6 9.3 9z}}
  ships: {display: {colour: "#28607a", glyph: M3 16h18l-3 5H6zM11 16V3l8 10h-8M11 6l-6 7h6}}

figures:
  colonist: {display: {plain: yes, glyph: M12 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 1 0 0-7M5 20c0-4 3-6 7-6s7 2 7 6z}}
  captain: {display: {glyph: M12 3a2 2 0 1 0 0 4 2 2 0 1 0 0-4M12 7v14M8 11h8M4 14c1 4.5 4 7 8 7s7-2.5 8-7}}
  merchant: {display: {glyph: M12 4v16M8 20h8M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z}}
  missionary: {display: {glyph: M12 3v18M6 9h12}}
  soldier: {display: {glyph: M20 4l-1 5-8 8-4-4 8-8zM5 11l8 8M8.5 15.5 4 20}}

goods:
  silver: {display: {colour: "#c5ccd3", glyph: M3 17l3-8h12l3 8zM9 13h6}}
  sugar: {display: {colour: "#f3dde0", glyph: M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9}}
  gold: {display: {colour: "#e6b93c", glyph: M12 4a8 8 0 1 0 0 16 8 8 0 1 0 0-16M12 8l3 4-3 4-3-4z}}
  tobacco: {display: {colour: "#77802f", glyph: M6 18C3 9 11 4 20 4c0 9-5 17-14 14M3 21 15 9}}
  fur: {display: {colour: "#96603a", glyph: M12 3l2 3 5-1-2 5v4l2 5-5-1-2 3-2-3-5 1 2-5v-4L5 5l5 1z}}
  coffee: {display: {colour: "#47302a", glyph: M4 10h13v5a5 5 0 0 1-5 5H9a5 5 0 0 1-5-5zM17 12h2a2 2 0 0 1 0 5h-2M8 4v3M13 4v3}}
  indigo: {display: {colour: "#43419b", glyph: M12 3c3 5 6 8 6 12a6 6 0 0 1-12 0c0-4 3-7 6-12z}}
  cattle: {display: {colour: "#d9a37c", glyph: M3 4c0 4 2 5 5 5h8c3 0 5-1 5-5M7 9l2 11h6l2-11M10 16h4}}
  cocoa: {display: {colour: "#8e3b2e", glyph: M12 3c8 4 8 14 0 18-8-4-8-14 0-18zM12 3v18}}
  fish: {display: {colour: "#7fbfd1", glyph: M2 12c4-7 11-7 15 0l5-4v8l-5-4c-4 7-11 7-15 0zM7 11.5v.1}}
  rice: {display: {colour: "#d6e2b0", glyph: M3 12h18c0 5-4 8-9 8s-9-3-9-8zM6 12c1-7 11-7 12 0}}

boxes:
  initiative: {display: {glyph: M6 21V3M6 4h13l-3 4 3 4H6}}
  colonist_dock: {display: {glyph: M3 10h18M6 6v9M18 6v9M12 10v5M3 19c3-3 3 3 6 0s3 3 6 0 3 3 6 0}}
  trade_goods: {display: {glyph: M8 3h8c3 5 3 13 0 18H8C5 16 5 8 8 3zM6 8h12M6 16h12}}
  merchant_shipping: {display: {glyph: M3 16h18l-3 5H6zM11 16V3l8 10h-8M11 6l-6 7h6}}
  capital_building: {display: {glyph: M3 9l9-6 9 6zM6 12v6M12 12v6M18 12v6M3 21h18}}
  discovery: {display: {glyph: M12 3a9 9 0 1 0 0 18 9 9 0 1 0 0-18M16 8l-2.5 5.5L8 16l2.5-5.5z}}
  specialists: {display: {glyph: M12 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 1 0 0-11M8.5 13 7 21l5-2 5 2-1.5-8}}
  warfare: {display: {glyph: M4 4l16 16M20 4 4 20M4 15l5 5M20 15l-5 5}}

ages:
  age_1: {display: {colour: "#4f7358"}}
  age_2: {display: {colour: "#3f6283"}}
  age_3: {display: {colour: "#87404a"}}

# Two regions that share corners are drawn with a common border. Any other border is drawn as a sea route.
regions:
  canada:
    display:
      colour: "#b9cba0"
      centre: 262,62
      outline:
        - >
          172,16 214,10 262,18 300,10 322,24 334,44 352,40 356,16 392,10 424,30 452,58 446,80 412,92
          372,100 322,104 276,110 226,116 186,104 176,62
        - 460,78 480,70 492,92 470,100
      hinterland: >
        172,16 176,62 186,104 226,116 276,110 262,146 250,184 222,214 206,252 160,268 112,272 66,258
        48,214 52,166 66,128 56,92 34,72 10,78 20,50 14,26 52,12 96,22 134,24
  new_england:
    display:
      colour: "#e2b48e"
      centre: 340,142
      outline: 276,110 322,104 372,100 412,92 438,104 452,122 428,134 430,154 410,164 400,186 350,184 300,180 250,184 262,146
  virginia:
    display:
      colour: "#d9cf8b"
      centre: 308,219
      outline: 250,184 300,180 350,184 400,186 392,206 398,226 376,244 362,262 310,258 258,256 206,252 222,214
  florida:
    display:
      colour: "#a9c9ae"
      centre: 274,292
      outline: >
        206,252 258,256 310,258 362,262 358,286 372,312 376,338 360,344 342,322 318,326 286,332 250,326
        216,332 196,300 160,268
  new_spain:
    display:
      colour: "#e5c07b"
      centre: 146,328
      outline: >
        66,258 112,272 160,268 196,300 216,332 214,358 232,374 252,368 262,350 296,350 280,382 294,398
        296,420 318,426 304,446 276,436 250,410 212,402 172,392 130,378 102,350 86,316 76,292 72,312
        80,344 64,332 54,290
  caribbean:
    display:
      colour: "#e6a89b"
      centre: 470,350
      outline:
        - 384,360 398,330 432,306 478,298 520,308 548,330 552,362 532,388 494,400 450,394 412,384
        - 558,384 574,380 580,394 564,398
        - 556,408 568,404 570,418 558,420
        - 394,286 412,278 420,290 402,296
  new_granada:
    display:
      colour: "#c3b3cf"
      centre: 394,456
      outline: 318,426 342,414 374,420 410,414 448,424 482,440 498,462 462,484 424,498 396,500 348,496 300,492 308,468 304,446
  peru:
    display:
      colour: "#d8b48a"
      centre: 352,534
      outline: 300,492 348,496 396,500 424,498 418,536 428,572 440,602 418,612 404,632 376,636 362,608 344,582 306,566 286,534 282,510
  brazil:
    display:
      colour: "#a5c48c"
      centre: 500,528
      outline: 498,462 520,478 556,484 588,504 584,534 564,554 556,580 522,592 494,612 466,616 440,602 428,572 418,536 424,498 462,484

piles:
  goods_offer: {display: {beside: trade_goods}}
  goods_supply: {display: {beside: trade_goods}}
  goods: {display: {sets: sets(holder), joker: ships, unit: money}}
  building_offer: {display: {beside: capital_building, amount: list_price(it), unit: money}}
  building_supply: {display: {beside: capital_building}}
  unsold_buildings: {display: {hidden: yes}}
  buildings: {display: {amount: "points(it, holder)", unit: vp}}
  counter_supply: {display: {hidden: yes}}
  counter: {display: {amount: it.natives}}
  counters: {display: {amount: it.vp, unit: vp}}
  card_deck: {display: {beside: discovery}}
  drawn_card: {display: {beside: discovery}}
  cards: {display: {amount: it.vp, unit: vp}}

markers:
  round: {display: {up_to: last_round_of(last(ages)), period: age_in(it)}}
  discovered: {display: {veils: yes}}
  ships_waiting: {display: {beside: merchant_shipping, unit: ships}}
  last_income: {display: {hidden: yes}}
  vp_before_regions: {display: {hidden: yes}}
  last_region_vp: {display: {hidden: yes}}
