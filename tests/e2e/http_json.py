"""Reading and writing JSON bodies in the forms that discord.py sends and accepts."""

import json
from http import HTTPStatus

from aiohttp import web

JSON_CONTENT_TYPE = "application/json"


class ApiError(Exception):
    """Makes the fake REST API reject the current request."""

    def __init__(self, status, error_code):
        super().__init__(f"status {status}, error_code {error_code}")
        self.status = status
        self.error_code = error_code


async def read_json_body(request):
    """Return the JSON body of `request`, or its JSON part if it uploads files."""
    if request.content_type == JSON_CONTENT_TYPE:
        return await request.json()
    form = await request.post()
    return json.loads(form["payload_json"])


def build_json_response(body, status=HTTPStatus.OK):
    # discord.py parses a body as JSON only if the content type has no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type=JSON_CONTENT_TYPE
    )


def build_error_response(status, error_code, **extra_fields):
    body = {"code": error_code, "message": "rejected by the fake REST API"}
    return build_json_response(body | extra_fields, status)
