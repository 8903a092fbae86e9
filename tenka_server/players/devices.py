"""A player's devices: signing one in, knowing it by its key, and signing it out. Keys come here only as hashes."""

from dataclasses import dataclass

from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.refusal import Refusal
from tenka_server.players import inbox
from tenka_server.players.player import Device, Offer, Player, PlayerEvent

MOST_DEVICES = 20


@dataclass
class SignInOffered(PlayerEvent):
    kind = "signInOffered"
    # Anyone who knows a player's address can have a link mailed to it.
    is_activity = False

    sign_in: str
    expires: int
    device: int | None = None

    def apply(self, player: Player) -> None:
        standing = {code: offer for code, offer in player.offers.items() if offer.expires > self.time}
        player.offers = {**standing, self.sign_in: Offer(self.expires, self.device)}


@dataclass
class SignedIn(PlayerEvent):
    """`sign_in` is the hash of the code that this used up. The first device needs none."""

    kind = "signedIn"

    key: str
    label: str
    sign_in: str | None = None

    def apply(self, player: Player) -> None:
        number = len(player.devices) + len(player.signed_out) + 1
        player.devices = {**player.devices, number: Device(self.key, self.label, self.time, self.time)}
        if self.sign_in:
            player.offers = {**player.offers, self.sign_in: player.offers[self.sign_in]._replace(used=True)}


@dataclass
class DeviceUsed(PlayerEvent):
    kind = "deviceUsed"

    device: int

    def apply(self, player: Player) -> None:
        player.devices = {**player.devices, self.device: player.devices[self.device]._replace(used_at=self.time)}


@dataclass
class DeviceLabelled(PlayerEvent):
    kind = "deviceLabelled"

    device: int
    label: str

    def apply(self, player: Player) -> None:
        player.devices = {**player.devices, self.device: player.devices[self.device]._replace(label=self.label)}


@dataclass
class SignedOut(PlayerEvent):
    """The key stops working at once, and each of the player's rooms is owed the end of the device's tokens."""

    kind = "signedOut"
    # A lost phone must be shut out even while the store is full. It happens once to a device.
    is_upkeep = True

    device: int

    def apply(self, player: Player) -> None:
        player.devices = {number: device for number, device in player.devices.items() if number != self.device}
        player.signed_out |= {self.device}
        player.owe_rooms(self.time)
        if inbox.PUSH in player.inbox.channels:
            player.owe(inbox.TIDY, [inbox.PUSH], self.time)


@dataclass
class MailedOffersEnded(PlayerEvent):
    """The sign-in codes that no device offered stop working, since someone else may be able to read that mail."""

    kind = "mailedOffersEnded"
    is_upkeep = True

    def apply(self, player: Player) -> None:
        player.offers = {code: offer for code, offer in player.offers.items() if offer.device is not None}


def identify(player: Player, key: str) -> int:
    """Returns the number of the device that has this key, or refuses it."""
    for number, device in player.devices.items():
        if device.key == key and not player.erased:
            return number
    raise Refusal("bad_token", "unknownKey")


def note_use(player: Player, now: int, number: int) -> list[PlayerEvent]:
    """Logs a device's first call of each day, which also puts off the player's expiry."""
    return [DeviceUsed(now, number)] if now // DAY > player.devices[number].used_at // DAY else []


def offer(player: Player, now: int, code: str, lasts: int, device: int | None) -> list[PlayerEvent]:
    """Offers a sign-in code, by its hash, for this many milliseconds."""
    if device is not None:
        _require_free_place(player)
    return [SignInOffered(now, code, now + lasts, device)]


def end_mailed_offers(player: Player, now: int) -> list[PlayerEvent]:
    stands = any(one.device is None and not one.used and one.expires > now for one in player.offers.values())
    return [MailedOffersEnded(now)] if stands else []


def find_offer(player: Player, now: int, code: str) -> Offer:
    """Returns the offer of a code that can be used. One that a device made ends when the device is signed out."""
    found = player.offers.get(code)
    if found is None or found.expires <= now or found.device in player.signed_out or player.erased:
        raise Refusal("not_found", "noSuchSignIn")
    if found.used:
        raise Refusal("not_found", "noSuchSignIn", used=True)
    return found


def sign_in(player: Player, now: int, key: str, label: str, code: str) -> list[PlayerEvent]:
    """Adds a device by a sign-in code's hash. The same key again is a repeat.

    A code that no device offered was sent to someone who may have lost them all, and so can't sign one out to make
    room. At the limit it takes the place of the device that has been unused for longest.
    """
    if not player.erased and any(device.key == key for device in player.devices.values()):
        return []
    added = SignedIn(now, key, label, code)
    if find_offer(player, now, code).device is None and len(player.devices) >= MOST_DEVICES:
        return [SignedOut(now, min(player.devices, key=lambda number: player.devices[number].used_at)), added]
    _require_free_place(player)
    return [added]


def set_label(player: Player, now: int, number: int, label: str) -> list[PlayerEvent]:
    return [] if _find(player, number).label == label else [DeviceLabelled(now, number, label)]


def sign_out(player: Player, now: int, number: int) -> list[PlayerEvent]:
    if number in player.signed_out:
        return []
    _find(player, number)
    return [SignedOut(now, number), *end_mailed_offers(player, now)]


def _find(player: Player, number: int) -> Device:
    if number not in player.devices:
        raise Refusal("not_found", "noSuchDevice")
    return player.devices[number]


def _require_free_place(player: Player) -> None:
    if len(player.devices) >= MOST_DEVICES:
        raise Refusal("conflict", "tooManyDevices", most=MOST_DEVICES)
