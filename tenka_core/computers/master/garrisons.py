"""What a stack is worth to the master for where it stands when the turn ends."""

from tenka_core.computers.master.prices import Prices
from tenka_core.computers.planner.defence import Defence
from tenka_core.computers.planner.survey import MOST_NEIGHBOURS


class Garrisons(Defence):
    """The planner's defence, which also weighs whom a stack faces and how much of the master's strength it is."""

    def __init__(self, prices: Prices, *, heedful: bool = True) -> None:
        super().__init__(prices, heedful=heedful)
        self._prices = prices
        self._troops = prices.troops[prices.seat] + prices.view.reserve
        self._facing: dict[int, list[tuple[float, int]]] = {}

    def readiness(self, territory: int, armies: float, taken: int) -> float:
        prices = self._prices
        weights, around = prices.weights, prices.terrain.around[territory] & ~taken
        if not around & prices.foreign:
            return -weights.idle * (armies - 1)
        worth = weights.mass * (armies - 3) if armies > 3 else 0.0
        if not around & prices.hostile:
            return worth - weights.sidelined * (armies - 1)
        worth -= weights.scattered * min(armies - 1, 2)
        if armies > 3:
            worth += weights.pile * (armies - 3) ** 2 / self._troops
        if armies > 2:
            for force, near in self._facing.get(territory) or self._face(territory):
                if not taken >> near & 1:
                    return worth + weights.facing * max(0.0, min(armies - 2, force - 3))
        return worth

    def _face(self, territory: int) -> list[tuple[float, int]]:
        """Returns the force that each hostile neighbour could attack with, and where it stands, strongest first."""
        prices = self._prices
        neighbours = [near for near in prices.terrain.neighbours[territory] if prices.hostile >> near & 1]
        forces = [(prices.armies[near] + prices.muster[prices.owners[near]], near) for near in neighbours]
        self._facing[territory] = sorted(forces, reverse=True)[:MOST_NEIGHBOURS]
        return self._facing[territory]
