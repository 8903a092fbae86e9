"""What the planner cares about, and how much. `scripts/tune.py` finds the numbers by play against planners."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """Worths are in armies. A worth that concerns a region is for each army of its bonus."""

    rivalry: float
    """A rival's loss against an own gain of the same size, summed over the rivals."""
    leader: float
    """The power of a rival's strength in their share of the rivalry."""
    land: float
    """The worth of any territory."""
    card: float
    """The turn's card, as a share of the next set's worth."""
    progress: float
    """A region that is all but complete."""
    steepness: float
    """The power of the share held in a region's progress."""
    gates: float
    """How much each gate takes from a region's appeal."""
    complete: float
    """Taking a region's last territory, whether or not it can be kept."""
    keep: float
    """Still having a region at the next turn."""
    breach: float
    """Breaking a rival's region."""
    spoil: float
    """A foothold in a region that a rival is about to complete."""
    muster: float
    """The share of a rival's coming armies that is expected at any one gate."""
    menace: float
    """The chance that a rival who can attack a gate does."""
    idle: float
    """The cost of an army that has nobody to attack."""
    mass: float
    """An army in a stack that is large enough to throw three dice."""
    outlook: float
    """An army beside a prize, for each army that the prize is worth."""
    knockout: float
    """Putting a rival out, apart from their cards."""
    loot: float
    """Each of that rival's cards, as a share of the next set's worth."""
    nerve: float
    """The least chance of success at which a hunt is tried."""
    patience: float
    """A set is kept while it is worth less than this share of the planner's armies."""
    count: float
    """A territory in the round before the last, beyond its usual worth."""


DUEL = Weights(
    rivalry=1.146,
    leader=2.421,
    land=0.507,
    card=0.204,
    progress=1.019,
    steepness=1.294,
    gates=0.217,
    complete=0.53,
    keep=2.411,
    breach=2.094,
    spoil=0.294,
    muster=0.822,
    menace=0.843,
    idle=0.166,
    mass=0.105,
    outlook=0.075,
    knockout=3.837,
    loot=0.57,
    nerve=0.439,
    patience=0.154,
    count=0.671,
)
"""The weights against one rival."""

CROWD = Weights(
    rivalry=0.557,
    leader=1.965,
    land=0.222,
    card=0.449,
    progress=0.822,
    steepness=5.044,
    gates=0.167,
    complete=0.359,
    keep=1.965,
    breach=2.358,
    spoil=0.449,
    muster=0.534,
    menace=0.743,
    idle=0.185,
    mass=0.05,
    outlook=0.053,
    knockout=3.79,
    loot=0.322,
    nerve=0.477,
    patience=0.327,
    count=1.055,
)
"""The weights against several rivals."""
