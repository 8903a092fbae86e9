"""The one way out for a relay's mail, which gives every mail a way to unsubscribe."""

import asyncio
import logging

from tenka_server.eventlog.effects import EffectResult
from tenka_server.notify.consent import Consent
from tenka_server.notify.letter import Letter
from tenka_server.notify.smtp import Smtp
from tenka_server.notify.smtp_errors import MailFailed

_log = logging.getLogger(__name__)

# Mail servers turn away a client that opens many connections.
MOST_CONNECTIONS = 8


class Mailer:
    def __init__(self, smtp: Smtp, consent: Consent) -> None:
        self.smtp = smtp
        self.consent = consent
        self._connections = asyncio.Semaphore(MOST_CONNECTIONS)

    async def send(self, letter: Letter) -> MailFailed | None:
        """Returns why a letter did not go, or None if it did."""
        if letter.unsubscribe is None:
            letter = letter._replace(unsubscribe=self.consent.stop_link(letter.to), unsubscribe_label="stopAll")
        try:
            async with asyncio.timeout(45), self._connections:
                await self.smtp.send(letter)
        except MailFailed as error:
            failure = error
        except TimeoutError:
            failure = MailFailed("too many were waiting")
        else:
            return None
        _log.warning("A mail was not sent: %s.", failure)
        return failure


def result_of(failure: MailFailed | None) -> EffectResult:
    return "sent" if failure is None else "skipped" if failure.for_good else "failed"
