"""Several files in the body of one request."""

import re

_PART = re.compile(rb'(--[-\w]{1,70})\r\nContent-Disposition: form-data; name="\w*"; filename="')


def uploaded(body: bytes) -> list[tuple[str, bytes]]:
    """Return the name and content of each file in a `FormData`, or else the body alone."""
    if not (first := _PART.match(body)):
        return [("", body)]
    files = []
    for part in body.split(b"\r\n" + first[1])[:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        name = head.partition(b'filename="')[2].partition(b'"')[0]
        files.append((name.decode(errors="replace")[:200], content))
    return files
