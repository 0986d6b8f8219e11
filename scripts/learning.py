"""Gradient descent for the expert's networks, in numpy alone."""

from pathlib import Path

import numpy as np

from engine.bots.expert.arrays import Floats
from engine.bots.expert.deals import Options, Position
from engine.bots.expert.network import CEILING, forward

Widths = tuple[int, int, int, int]
"""The units of the layers `group`, `whole`, `middle` and `deep`."""


class Soap:
    """Adam along the gradients' own axes (Vyas and others, 2024). It needs far fewer hands."""

    def __init__(self, weights: Floats) -> None:
        self.weights, self.steps = weights, 0
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)
        self.axes = [np.eye(size, dtype=np.float32) for size in weights.shape]
        self.spreads = [1e-12 * axes for axes in self.axes]

    def step(self, gradient: Floats, rate: float) -> None:
        self.steps += 1
        if self.steps % 3 == 1:
            for spread, side in zip(self.spreads, (gradient, gradient.T), strict=True):
                spread += 0.03 * (side @ side.T - spread)
        if self.steps in (1, 4, 10, 25) or self.steps % 60 == 0:
            axes = [np.linalg.eigh(spread + 1e-12)[1] for spread in self.spreads]
            left, right = axes[0].T @ self.axes[0], self.axes[1].T @ axes[1]
            self.axes, self.mean = axes, left @ self.mean @ right
            self.square = left**2 @ self.square @ right**2
        rows, columns = self.axes
        turned = rows.T @ gradient @ columns + 1e-12  # Never so small that floats turn slow.
        self.mean += 0.1 * (turned - self.mean)
        self.square += max(0.02, 1 / self.steps) * (turned * turned - self.square)
        self.weights *= 1 - 0.1 * rate
        # An axis that has long had no gradient must not take a huge step.
        step = (self.mean / (np.sqrt(self.square) + 1e-7)).clip(-1, 1)
        self.weights -= rows @ (rate * step) @ columns.T


class Learner:
    """A network that is being trained."""

    def __init__(
        self, widths: Widths, outputs: int, position: Position, options: Options | None = None
    ) -> None:
        group, whole, middle, deep = widths
        shapes = {
            "group": (position.groups.shape[2], group),
            "whole": (position.whole.shape[1], whole),
            "middle": (whole, middle),
            "deep": (middle, deep),
            "out": (deep, outputs),
        } | ({"effects": (options.effects.shape[1], middle)} if options else {})
        biases = {f"{name}_bias": (1, units) for name, (_, units) in shapes.items()}
        shapes |= {"pooled": (group, whole)} | ({"own": (group, middle)} if options else {})
        rng, gains = np.random.default_rng(0), {"out": 0.1, "pooled": 0.4}
        self.weights = {
            name: rng.standard_normal(shape, np.float32) * gains.get(name, 1) / shape[0] ** 0.5
            for name, shape in shapes.items()
        } | {name: np.zeros(shape, np.float32) for name, shape in biases.items()}
        self._optimisers = {name: Soap(weights) for name, weights in self.weights.items()}

    def forward(self, position: Position, options: Options | None = None) -> Floats:
        self._inputs, self._layers = (position, options), []

        def activate(sums: Floats) -> Floats:
            self._layers.append(sums.clip(0, CEILING, out=sums))
            return sums

        return forward(self.weights, position, options, activate)

    def gradients(self, errors: Floats) -> dict[str, Floats]:
        """Of a loss, from its gradient at the outputs of the last `forward`."""
        (position, options), (each, whole, middle, deep) = self._inputs, self._layers
        weights, found = self.weights, {}

        def note(name: str, inputs: Floats, errors: Floats) -> None:
            found[name] = inputs.T @ errors
            if f"{name}_bias" in weights:
                found[f"{name}_bias"] = np.ones((1, len(errors)), np.float32) @ errors

        def back(name: str, inputs: Floats, errors: Floats) -> Floats:
            note(name, inputs, errors)
            return errors @ weights[name].T

        groups, deals, inputs = position.groups.shape
        errors = back("out", deep, errors) * _slope(deep)
        errors = back("deep", middle, errors) * _slope(middle)
        at_each = np.zeros((groups, deals, each.shape[1]), np.float32)
        if options:
            note("effects", options.effects, errors)
            own = options.group * deals + options.deal
            _add_rows(at_each.reshape(each.shape), own, back("own", each[own], errors))
            errors = _add_rows(np.zeros((deals, errors.shape[1]), np.float32), options.deal, errors)
        errors = back("middle", whole, errors) * _slope(whole)
        note("whole", position.whole, errors)
        at_each += back("pooled", each.reshape(at_each.shape).sum(0), errors)
        errors = at_each.reshape(each.shape) * _slope(each)
        note("group", position.groups.reshape(-1, inputs), errors)
        return found

    def learn(self, errors: Floats, rate: float) -> None:
        for name, gradient in self.gradients(errors.astype(np.float32) / len(errors)).items():
            self._optimisers[name].step(gradient, rate)

    def save(self, path: Path) -> None:
        """As bytes, under a first row with each column's power of two."""
        stored = {}
        for name, weights in self.weights.items():
            powers = np.ceil(np.log2(np.abs(weights).max(0).clip(2**-8) / 127))
            stored[name] = np.vstack([powers, np.rint(weights / 2**powers)]).astype(np.int8)
        np.savez_compressed(path, **stored)


def _slope(outputs: Floats) -> np.ndarray:
    return (outputs > 0) & (outputs < CEILING)


def _add_rows(sums: Floats, places: np.ndarray, rows: Floats) -> Floats:
    width = sums.shape[1]
    # It is many times faster on one axis.
    np.add.at(sums.reshape(-1), (places[:, None] * width + np.arange(width)).ravel(), rows.ravel())
    return sums
