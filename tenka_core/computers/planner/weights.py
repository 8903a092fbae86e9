"""What the planner cares about, and how much. `scripts/tune_planner.py` finds the numbers by self-play."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """Worths are in armies. A worth that concerns a region is for each army of its bonus."""

    rivalry: float = 1.0
    """A rival's loss against an own gain of the same size, summed over the rivals."""
    leader: float = 1.5
    """The power of a rival's strength in their share of the rivalry."""
    land: float = 0.5
    """A territory."""
    card: float = 0.5
    """The turn's card, as a share of the next set's worth."""
    progress: float = 1.2
    """A region that is all but complete."""
    steepness: float = 2.5
    """The power of the share held in a region's progress."""
    gates: float = 0.15
    """How much each gate takes from a region's appeal."""
    complete: float = 0.4
    """Taking a region's last territory, whether or not it can be kept."""
    keep: float = 1.5
    """Still having a region at the next turn."""
    breach: float = 1.8
    """Breaking a rival's region."""
    spoil: float = 0.5
    """A foothold in a region that a rival is about to complete."""
    muster: float = 0.7
    """The share of a rival's coming armies that is expected at any one gate."""
    menace: float = 0.7
    """The chance that a rival who can attack a gate does."""
    idle: float = 0.12
    """The cost of an army that has nobody to attack."""
    mass: float = 0.05
    """An army in a stack that is large enough to throw three dice."""
    outlook: float = 0.05
    """An army beside a prize, for each army that the prize is worth."""
    knockout: float = 4.0
    """Putting a rival out, apart from their cards."""
    loot: float = 0.4
    """Each of that rival's cards, as a share of the next set's worth."""
    nerve: float = 0.5
    """The least chance of success at which a hunt is tried."""
    patience: float = 0.25
    """A set is kept while it is worth less than this share of the planner's armies."""
    count: float = 1.0
    """A territory in the round before the last, beyond its usual worth."""


DUEL = Weights()
"""Against one rival."""

CROWD = Weights(rivalry=0.9)
"""Against several."""
