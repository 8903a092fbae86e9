"""Links as QR codes."""

import base64
import io

import segno


def svg(link: str) -> bytes:
    """Returns a picture that scales, dark on its own white ground so that it scans on a dark page too."""
    picture = io.BytesIO()
    segno.make_qr(link, error="l").save(picture, kind="svg", light="#fff", border=3, omitsize=True, xmldecl=False)
    return picture.getvalue()


def data_url(text: str) -> str:
    """Returns a QR code as an address for an `img`, for a text too secret to be in an address that is fetched."""
    return f"data:image/svg+xml;base64,{base64.b64encode(svg(text)).decode()}"
