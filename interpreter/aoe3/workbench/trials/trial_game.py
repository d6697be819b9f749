"""Plays one trial, and says in what situation a fault arose."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from aoe3.common.faults import Fault
from aoe3.common.translation import listed, quantity
from aoe3.engine.game import GameState, before_set_up, open_choice, position_of, start, take
from aoe3.engine.inspect import Answer, OpenChoice, Placing, Position, Thing, counted
from aoe3.workbench.trials.gifts import Amounts, Records, least_gift, stack_supplies, with_gift
from aoe3.workbench.trials.plan import Style, Trial
from aoe3.workbench.trials.players import Player
from aoe3.workbench.trials.side_formulas import SideFormulas

# How many options that were not picked are tried as well: at one choice, and in one game.
_DETOURS_AT_A_CHOICE = 6
_DETOURS = 80
_TILES_NAMED = 4
_PLAYERS_DESCRIBED = 2


class TrialGame:
    """`aims_from` is the round in which the owners begin to go after their aims."""

    def __init__(self, trial: Trial, formulas: SideFormulas, records: Records, aims_from: int = 0) -> None:
        self._trial, self._formulas, self._records, self._aims_from = trial, formulas, records, aims_from
        self._map = formulas.rule_map
        self._chance = random.Random(trial.seed)
        self._players: dict[Thing, Player] = {}
        self._given_to: set[Thing] = set()
        self._detours = _DETOURS
        self._last_move: tuple[OpenChoice, Answer, Position] | None = None
        self.moves = 0

    def rounds(self, most_moves: int | None = None) -> Iterator[Position]:
        """Play, and give the position at the first choice of each round. Raises `RulesError` if a rule fails.

        Players who take nothing may never end a game, so it is given up after `most_moves`.
        """
        game = before_set_up(GameState, self._map.rules, len(self._trial.styles), self._trial.seed)
        self._stack(game)
        start(game)
        self._seat(position_of(game))
        current_round = None
        while (choice := open_choice(game)) and self.moves != most_moves:
            position = position_of(game)
            # Set-up may put choices of its own before anything is on offer.
            if (moment := (position.round, position.stage in self._map.inspector.opening_stages)) != current_round:
                current_round, game = moment, self._begin_round(game)
                yield position_of(game)
            else:
                self._formulas.at_choice(choice, position)
                game = self._move(game, choice, position)
        if game.over:
            self._formulas.at_the_end(position_of(game))

    def explained(self, fault: Fault) -> Fault:
        """The fault, with the situation added to its hint."""
        trial = self._trial
        kind = "random game" if trial.is_random else "trial"
        lines = [f"This happened in a {kind} for {quantity(len(trial.styles), 'player')}{self._aim()}."]
        if self._last_move:
            choice, answer, position = self._last_move
            lines.append(f"The last move was {choice.player}'s `{choice.words(answer)}`, in round {position.round}.")
            named = [each for each in self._players.values() if each.colour.name() in fault.message]
            others = [] if trial.is_random else [each for each in self._players.values() if each.aims or not trial.aims]
            others.sort(
                key=lambda each: (set(each.aims).isdisjoint(each.owned(position)), each.colour is not choice.player)
            )
            lines += [self._means(each, position) for each in (named or others)[:_PLAYERS_DESCRIBED]]
        else:
            lines[0] += " No move had been made."
        return replace(fault, hint="\n".join([fault.hint, *lines]).strip())

    # Playing

    def _seat(self, position: Position) -> None:
        """Whoever has been dealt an aim at set-up comes first, and so plays as its owner."""

        def lacks_aims(colour: Thing) -> bool:
            piles = self._map.piles_on.get(colour, ())
            return not any(tile in self._trial.aims for pile in piles for tile in position[pile])

        for seat, colour in enumerate(sorted(position.turn_order, key=lacks_aims)):
            self._players[colour] = Player(colour, seat, self._trial, self._map, self._chance)

    def _stack(self, game: GameState) -> None:
        """A tile that no player has to go for, such as an event, comes into play when it is drawn. So it must wait."""
        aims = [aim for aim in self._trial.aims if aim in self._map.copies]
        waiting = [aim for aim in aims if game.round < self._aims_from and self._map.comes_by_itself(aim)]
        stack_supplies(game, aims, waiting)

    def _begin_round(self, game: GameState) -> GameState:
        self._records.note(position_of(game), self._trial.is_random)
        self._formulas.begin_round(position_of(game))
        if self._trial.is_random:
            return game
        self._stack(game)
        for player in self._players.values():
            if player.style is Style.RICH:
                position, records = position_of(game), self._records
                game = self._give(game, player, records.to_be_rich(position, player.colour, self._map.currencies))
                game = self._give(game, player, records.allowance(position, self._map.boundless_currencies))
            player.begin_round(position_of(game), game.round >= self._aims_from)
        return game

    def _move(self, game: GameState, choice: OpenChoice, position: Position) -> GameState:
        self.moves += 1
        player = self._players[choice.player]
        would_pay = player.would_pay_at(choice, position) and self._chance.random() < 0.7
        if would_pay and (gift := self._price_of_another_option(game, choice, player)):
            return self._take_another_option(self._give(game, player, gift), choice)
        answer = player.pick(choice, position)
        if not self._trial.is_random:
            answer = self._with_detours(game, choice, position, answer)
        self._last_move = choice, answer, position
        after = _moved(game, answer)
        following = open_choice(after)
        if self._trial.is_random or (following and following.point is choice.point and isinstance(answer, Placing)):
            return after
        return self._funded(game, answer, position_of(after)) or after

    def _with_detours(self, game: GameState, choice: OpenChoice, position: Position, answer: Answer) -> Answer:
        """Try the other answers of the designer's own choices and actions. Now and then, take a free action."""
        is_own = choice.point.site.location in self._map.own and not choice.point.is_placement
        others = list(choice.options) if is_own else []
        if self._chance.random() < (0.3 if self._map.has_own_actions else 0.03):
            actions = choice.free_actions()
            others += [each for each in actions if each.action.entry in self._map.changed]
            if actions and self._chance.random() < 0.3:
                answer = self._chance.choice(actions)
        for other in self._chance.sample(others, min(len(others), _DETOURS_AT_A_CHOICE, self._detours)):
            self._detours -= 1
            self._last_move = choice, other, position
            _moved(game, other)
        return answer

    def _funded(self, game: GameState, answer: Answer, after: Position) -> GameState | None:
        """The move made again after a gift, if that lets a player afford next what it wants."""
        position = position_of(game)
        for player in self._players.values():
            if player.is_offered(after.choice):
                return None
            if self._has_missed(player, position, after) and (gift := self._price_of_offer(game, answer, player)):
                funded = self._give(game, player, gift)
                if self._last_move:
                    self._last_move = *self._last_move[:2], position_of(funded)
                return _moved(funded, answer)
        return None

    def _has_missed(self, player: Player, before: Position, after: Position) -> bool:
        """Whether a move has taken play to or past a spot where the player waits for what it wants."""
        if not player.sources:
            return any(map(self._map.offers, player.wants))
        stages = self._map.inspector.round_stages
        first = stages.index(before.stage) if before.stage in stages else 0
        last = stages.index(after.stage) if after.stage in stages and after.round == before.round else len(stages)
        return any(
            spot.box in stages[first : last + 1] and before.figures(spot, player.colour) for spot in player.sources
        )

    def _price_of_offer(self, game: GameState, answer: Answer, player: Player) -> Amounts:
        def suffices(gift: Amounts) -> bool:
            richer = with_gift(game, player.colour, gift)
            choice = open_choice(richer)
            return bool(choice and answer in choice.options and player.is_offered(open_choice(_moved(richer, answer))))

        return least_gift(self._records.to_have_saved(position_of(game), player.colour), suffices)

    def _price_of_another_option(self, game: GameState, choice: OpenChoice, player: Player) -> Amounts:
        def suffices(gift: Amounts) -> bool:
            return bool(_further_options(with_gift(game, player.colour, gift), choice))

        most = self._records.to_have_saved(position_of(game), player.colour)
        return least_gift({each: n for each, n in most.items() if each in self._map.currencies}, suffices)

    def _take_another_option(self, richer: GameState, choice: OpenChoice) -> GameState:
        answer = self._chance.choice(_further_options(richer, choice))
        self._last_move = choice, answer, position_of(richer)
        return _moved(richer, answer)

    def _give(self, game: GameState, player: Player, gift: Amounts) -> GameState:
        if gift:
            self._given_to.add(player.colour)
        return with_gift(game, player.colour, gift)

    # Words for the situation

    def _aim(self) -> str:
        owners = [player.colour.name() for player in self._players.values() if player.aims]
        if not owners or not self._trial.aims:
            return ""
        aims = listed([aim.name() for aim in self._trial.aims])
        return f", in which {listed(owners)} went for {aims} {'late' if self._trial.late else 'early'}"

    def _means(self, player: Player, position: Position) -> str:
        amounts = [counted(n, each) for each, n in self._records.amounts(position, player.colour).items()]
        owned = Counter(player.owned(position))
        first = sorted(owned, key=lambda tile: tile not in player.aims)[:_TILES_NAMED]
        tiles = [f"{owned[tile]} × {tile}" if owned[tile] > 1 else str(tile) for tile in first]
        more = ["more"] if len(owned) > _TILES_NAMED else []
        habit = player.style.value + (", with the help of gifts" if player.colour in self._given_to else "")
        return f"{player.colour} {habit}. Before that move: {listed([*amounts, *tiles, *more])}."


def _further_options(richer: GameState, choice: OpenChoice) -> list[Answer]:
    """What a gift has added to the options of the choice."""
    now = open_choice(richer)
    return [each for each in now.options if each not in choice.options] if now else []


def _moved(game: GameState, answer: Answer) -> GameState:
    after = game.clone()
    take(after, answer)
    return after
