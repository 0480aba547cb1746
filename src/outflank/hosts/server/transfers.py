"""Whole files, to and from the page."""

from typing import Annotated

from fastapi import Depends, Request, Response

_BYTES = "application/octet-stream"

# For a route's `openapi_extra`: FastAPI cannot see a body that is read as plain bytes.
TAKES_FILE = {
    "requestBody": {"content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}}}
}


async def _body(request: Request) -> bytes:
    return await request.body()


Upload = Annotated[bytes, Depends(_body)]


def attachment(content: bytes, name: str) -> Response:
    """Return a download. The name must be the program's own: it goes into a header as it is."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=_BYTES)
