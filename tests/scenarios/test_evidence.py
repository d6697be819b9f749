"""A failing step is explained by the changes to what it names, and not to something with a similar name."""

LOOKALIKES = """
    Given these house rules:
      \"""
      regions:
        brazil: {name: Peru Minor}
      piles:
        store: {name: goods in store, of: player, holds: goods}
      rules:
        gift:
          name: Gift
          when:
            after income: |
              add a colonist of first(players) to brazil
              draw 1 from goods_supply to first(players).store
      \"""
    When Income resolves
"""


def test_figures_in_a_region_with_a_longer_name_explain_nothing(steps):
    assert "What led there" in steps(f"{LOOKALIKES}    Then Red has 2 colonists in Peru Minor")
    assert "No rule changed this." in steps(f"{LOOKALIKES}    Then Red has 2 colonists in Peru")


def test_tiles_in_a_pile_with_a_longer_name_explain_nothing(steps):
    assert "What led there" in steps(f"{LOOKALIKES}    Then Red's goods in store are empty")
    assert "No rule changed this." in steps(f"{LOOKALIKES}    Then Red's goods contain gold")
