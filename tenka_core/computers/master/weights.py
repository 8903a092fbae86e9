"""What the master cares about, and how much. `scripts/tune.py` finds the numbers by play against planners."""

from dataclasses import dataclass

from tenka_core.computers.planner.weights import Weights


@dataclass(frozen=True, slots=True)
class MasterWeights(Weights):
    """The planner's weights and the master's own. Worths are in armies, and any of these may be below zero."""

    dominance: float
    """The share of its rivals' armies beyond which the master starts to trade blows with them all."""
    caution: float
    """How much less it trades blows when it leads, and how much more when it trails."""
    mercy: float
    """How much less it harms a rival whose cards would make them another's prey."""
    neutral: float
    """The extra cost of each neutral army that must be beaten."""
    lateness: float
    """How much more land is worth once sets are large."""
    foresight: float
    """The share of the win chances' price for land that is added, as the count comes near."""
    plunder: float
    """A territory for being a rival's."""
    tax: float
    """Taking the territory that costs a rival an army a turn."""
    grip: float
    """A territory in a region where the master has most of the armies."""
    denial: float
    """A territory in a region where its owner has most of the armies."""
    upset: float
    """Breaking a rival's region, whatever its bonus."""
    inroad: float
    """Each of a territory's neighbours that is a rival's, less each that is not."""
    forestalling: float
    """Each spare army of a rival's stack that could attack the master."""
    waking: float
    """The cost of each spare army of a rival's stack that a conquest brings into contact."""
    reprisal: float
    """The cost of each spare army of the tallest rival stack beside a conquest."""
    facing: float
    """An army that stands in the way of a rival's."""
    scattered: float
    """The cost of a second or third army at the front, which can't yet throw three dice."""
    sidelined: float
    """The cost of an army that has only neutral land to attack."""
    pile: float
    """An army in a stack, times the stack's share of the master's armies."""
    bar: float
    """The least gain for which a chain is begun."""
    certainty: float
    """How far a likely battle goes ahead of a doubtful one."""
    splitting: float
    """The least gain for which a reserve is split."""
    teamwork: float
    """How far a placement counts on what the other stacks will take."""
    appetite: float
    """A hunt's worth as a share of the master's armies, in log odds of winning."""
    doubt: float
    """The least rise in the log odds of winning for which a hunt is tried."""
    cashing: float
    """What a trade does to the log odds of winning, against `patience`."""
    waiting: float
    """The extra patience with a set while a rival is likely to trade first."""


DUEL = MasterWeights(
    rivalry=0.948,
    leader=2.0,
    land=0.554,
    card=0.03,
    progress=1.089,
    steepness=2.02,
    gates=0.394,
    complete=1.15,
    keep=1.904,
    breach=2.609,
    spoil=0.0,
    muster=0.61,
    menace=0.95,
    idle=0.14,
    mass=0.062,
    outlook=0.179,
    knockout=4.0,
    loot=0.6,
    nerve=0.5,
    patience=0.224,
    count=1.6,
    dominance=0.7,
    caution=0.404,
    mercy=0.0,
    neutral=0.402,
    lateness=0.416,
    foresight=0.3,
    plunder=0.496,
    tax=1.499,
    grip=1.538,
    denial=1.889,
    upset=3.687,
    inroad=0.052,
    forestalling=0.143,
    waking=0.211,
    reprisal=0.158,
    facing=0.075,
    scattered=0.133,
    sidelined=0.174,
    pile=-0.264,
    bar=0.363,
    certainty=2.864,
    splitting=0.355,
    teamwork=0.794,
    appetite=0.3,
    doubt=0.3,
    cashing=0.0,
    waiting=0.414,
)
"""The weights against one rival."""

CROWD = MasterWeights(
    rivalry=0.248,
    leader=0.884,
    land=-0.227,
    card=0.534,
    progress=0.505,
    steepness=4.696,
    gates=0.305,
    complete=-0.06,
    keep=3.159,
    breach=3.214,
    spoil=0.062,
    muster=0.856,
    menace=0.696,
    idle=0.146,
    mass=0.11,
    outlook=0.07,
    knockout=6.132,
    loot=0.732,
    nerve=0.464,
    patience=0.616,
    count=0.58,
    dominance=0.538,
    caution=-0.094,
    mercy=0.187,
    neutral=0.0,
    lateness=0.196,
    foresight=0.475,
    plunder=-0.087,
    tax=0.1,
    grip=0.5,
    denial=-0.163,
    upset=0.0,
    inroad=-0.05,
    forestalling=0.0,
    waking=0.0,
    reprisal=0.0,
    facing=0.0,
    scattered=0.05,
    sidelined=0.0,
    pile=0.216,
    bar=0.17,
    certainty=1.0,
    splitting=0.0,
    teamwork=0.0,
    appetite=0.49,
    doubt=0.26,
    cashing=1.125,
    waiting=0.0,
)
"""The weights against several rivals."""
