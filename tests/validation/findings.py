"""What a validation case finds: errors beside their limits, and curves to plot."""

from dataclasses import dataclass, field

import numpy as np

GRAVITY = 9.81
DENSITY = 1000
SOLVERS = ("wcsph", "dfsph")


@dataclass
class Figure:
    what: str
    value: float
    low: float
    high: float
    unit: str
    remark: str = ""

    def holds(self) -> bool:
        return self.low <= self.value <= self.high

    def limits(self) -> str:
        if self.high == 0 == self.low:
            return "none"
        if self.high == np.inf:
            return f"over {self.low:g}{self.unit}"
        if self.low == 0:
            return f"under {self.high:g}{self.unit}"
        if self.low == -self.high:
            return f"within {self.high:g}{self.unit.removesuffix('s' * (self.high == 1))}"
        return f"{self.low:+g} to {self.high:+g}{self.unit}"

    def shown(self) -> str:
        return f"{self.value:{'' if self.low >= 0 else '+'}.3g}{self.unit}{self.remark}"


@dataclass
class Plot:
    x_label: str
    y_label: str
    curves: list[tuple[str, np.ndarray, np.ndarray, str]] = field(default_factory=list)

    def line(self, name: str, x, y, style: str = "-") -> None:
        """`style` is a matplotlib format."""
        self.curves.append((name, x, y, style))


@dataclass
class Findings:
    figures: list[Figure] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)

    def within(self, what: str, value: float, limit: float, unit: str = "%") -> None:
        self.figures.append(Figure(what, value, -limit, limit, unit))

    def under(self, what: str, value: float, limit: float, unit: str = "%") -> None:
        self.figures.append(Figure(what, value, 0, limit, unit))

    def over(self, what: str, value: float, limit: float, unit: str = "%") -> None:
        self.figures.append(Figure(what, value, limit, np.inf, unit))

    def plot(self, x_label: str, y_label: str) -> Plot:
        self.plots.append(Plot(x_label, y_label))
        return self.plots[-1]


def percent_off(value, expected):
    return 100 * (value / expected - 1)


def order_of(sizes, errors) -> float:
    """Of convergence, by a line through all the errors against the particles along a side."""
    return -np.polyfit(np.log(sizes), np.log(errors), 1)[0]


def furthest(errors: np.ndarray) -> float:
    """The one that is furthest from 0, with its sign. A NaN is furthest of all."""
    return errors[np.argmax(np.abs(errors))]
