"""Improves the network from samples, by proximal policy optimisation (PPO)."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from aoe3.bots.network.layers import Array, Layers
from aoe3.bots.network.model import WEIGHED
from aoe3.bots.training.batch import Batch
from aoe3.bots.training.sparring import Sample

_BATCH = 1024
# Games cost far more than learning from them. So a sample is kept for some steps, and used three times on average.
_STEPS_KEPT, _USES = 6, 3
# A sample stops counting once its option's chance has moved by this share.
_CLIP = 0.2
# The usual size of a gain, in points, and how much the values count beside the choices.
_GAIN = 3
_VALUES = 1.2
_MOMENTUM, _MEMORY, _DECAY = 0.9, 0.995, 0.02
# A slope that is usually fainter than this, as that of a rare sign, takes shorter steps.
_FAINT = 4e-5
# Hundreds of the table's signs hold at once, so each must move less.
_PACES = {"table": 0.3, "options": 1.5, "value_out": 2, "weaker": 2, "ask": 0.5}


class Descent:
    """Adam for the signs and the heads. The inner layers take Muon's steps, which are alike in all directions."""

    def __init__(self, layers: Layers, chance: np.random.Generator) -> None:
        self.layers, self._chance, self._steps = layers, chance, 0
        self._recent: deque[Sequence[Sample]] = deque(maxlen=_STEPS_KEPT)
        self._means = {name: np.zeros_like(layer) for name, layer in layers.items()}
        self._squares = {name: np.zeros_like(layers[name]) for name in _PACES}

    def learn(self, samples: Sequence[Sample], rate: float, curiosity: float, choices: bool = True) -> None:
        """`curiosity` is the entropy bonus, in points. Without `choices`, only the values are learnt."""
        self._recent.append(samples)
        count, samples = _USES * len(samples), [sample for some in self._recent for sample in some]
        if samples:
            drawn = self._chance.permutation(len(samples))[:count]
            for batch in np.array_split(drawn, max(1, len(drawn) // _BATCH)):
                self._step(slopes_of(self.layers, [samples[index] for index in batch], curiosity, choices), rate)

    def _step(self, slopes: Layers, rate: float) -> None:
        self._steps += 1
        for name, slope in slopes.items():
            mean, layer = self._means[name], self.layers[name]
            mean += (1 - _MOMENTUM) * (slope - mean)
            if name in _PACES:
                square = self._squares[name]
                square += (1 - _MEMORY) * (slope * slope - square)
                unbiased = (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
                change = mean / (np.sqrt(square) + _FAINT) * (_PACES[name] * unbiased * rate)
            else:
                change = _evened(mean) * rate
            change += _DECAY * rate * layer
            if name == "options":
                change[WEIGHED, :-1] = 0
            layer -= change


def slopes_of(layers: Layers, samples: Sequence[Sample], curiosity: float, choices: bool = True) -> Layers:
    """The gradient of the loss by each layer."""
    batch = Batch(layers, [sample.reading for sample in samples], [sample.weaker for sample in samples])
    errors = batch.values - np.concatenate([sample.results for sample in samples])
    logs, of_option = batch.logs, batch.of_option
    chances, taken = np.exp(logs), batch.firsts + np.array([sample.taken for sample in samples])
    ratios = chances[taken] / np.array([sample.chance for sample in samples], np.float32)
    gains = np.array([sample.gain for sample in samples], np.float32)
    credit = gains * np.minimum(ratios, 3) * np.where(gains > 0, ratios < 1 + _CLIP, ratios > 1 - _CLIP)
    by_score = chances * (credit[of_option] + curiosity * (logs - (batch.by_choice @ (chances * logs))[of_option]))
    by_score[taken] -= credit
    return batch.slopes(errors * (_VALUES / len(samples)), by_score * (choices / _GAIN / len(samples)))


def _evened(slope: Array) -> Array:
    """The slope with all its singular values near 1, by Newton-Schulz steps, and scaled to the size of Adam's."""
    even = slope.T / (np.linalg.norm(slope) + 1e-12)
    for _ in range(5):
        square = even @ even.T
        even = 3.4445 * even + (2.0315 * square @ square - 4.775 * square) @ even
    return np.asarray(even.T * (0.2 * len(slope) ** 0.5), np.float32)
