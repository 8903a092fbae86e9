"""What the master cares about, and how much. `scripts/tune_master.py` finds the numbers by play against planners."""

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
    opening_promise: float
    """For a starting army: the best battle that it could join."""
    opening_mass: float
    """For a starting army: each army that is already in the stack."""
    opening_height: float
    """The height beyond which a starting stack grows only for want of a better."""
    opening_region: float
    """For a starting army: its region's bonus a territory, times the share held."""
    opening_guard: float
    """For a starting army: being the second on a territory that a rival can attack."""
    opening_threat: float
    """For a starting army: each army of the tallest rival stack beside it."""
    opening_contact: float
    """For a starting army: each rival territory beside it."""


DUEL = MasterWeights(
    rivalry=1.03,
    leader=2.0,
    land=0.55,
    card=0.08,
    progress=0.945,
    steepness=1.535,
    gates=0.4,
    complete=0.86,
    keep=1.9,
    breach=2.37,
    spoil=0.0,
    muster=0.62,
    menace=0.87,
    idle=0.134,
    mass=0.035,
    outlook=0.145,
    knockout=4.0,
    loot=0.6,
    nerve=0.5,
    patience=0.196,
    count=1.6,
    dominance=0.7,
    caution=0.3,
    mercy=0.0,
    neutral=0.25,
    lateness=0.6,
    foresight=0.3,
    plunder=0.35,
    tax=0.7,
    grip=1.26,
    denial=1.2,
    upset=1.5,
    inroad=0.08,
    forestalling=0.11,
    waking=0.0,
    reprisal=0.0,
    facing=0.143,
    scattered=0.13,
    sidelined=0.132,
    pile=-0.2,
    bar=0.2,
    certainty=3.0,
    splitting=0.28,
    teamwork=0.83,
    appetite=0.3,
    doubt=0.3,
    cashing=0.0,
    waiting=0.5,
    opening_promise=1.0,
    opening_mass=0.15,
    opening_height=12.0,
    opening_region=0.0,
    opening_guard=0.0,
    opening_threat=0.0,
    opening_contact=0.0,
)
"""The weights against one rival."""

CROWD = MasterWeights(
    rivalry=0.25,
    leader=1.3,
    land=-0.1,
    card=0.62,
    progress=0.733,
    steepness=4.4,
    gates=0.257,
    complete=0.0,
    keep=2.5,
    breach=2.8,
    spoil=0.08,
    muster=1.0,
    menace=0.62,
    idle=0.169,
    mass=0.113,
    outlook=0.051,
    knockout=8.0,
    loot=0.6,
    nerve=0.45,
    patience=0.546,
    count=1.3,
    dominance=0.4,
    caution=0.0,
    mercy=0.1,
    neutral=0.0,
    lateness=0.0,
    foresight=0.3,
    plunder=0.0,
    tax=0.1,
    grip=0.4,
    denial=0.0,
    upset=0.0,
    inroad=-0.05,
    forestalling=0.0,
    waking=0.0,
    reprisal=0.0,
    facing=0.0,
    scattered=0.05,
    sidelined=0.0,
    pile=0.2,
    bar=0.15,
    certainty=1.0,
    splitting=0.0,
    teamwork=0.0,
    appetite=0.3,
    doubt=0.3,
    cashing=0.5,
    waiting=0.0,
    opening_promise=1.0,
    opening_mass=0.15,
    opening_height=20.0,
    opening_region=0.0,
    opening_guard=0.0,
    opening_threat=0.0,
    opening_contact=0.0,
)
"""The weights against several rivals."""
