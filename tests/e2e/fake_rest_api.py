"""A fake of Discord's REST API, which records the bot's requests and enforces Discord's rules."""

import time
from http import HTTPStatus
from typing import NamedTuple

from aiohttp import web

from cogs.ui.responses import SEPARATE_POST_MESSAGE
from tests.e2e import limits
from tests.e2e.fake_channel import FakeChannel
from tests.e2e.http_json import (
    JSON_CONTENT_TYPE,
    ApiError,
    build_error_response,
    build_json_response,
    read_json_body,
)
from tests.e2e.payloads import build_empty_message, get_text, is_ephemeral, list_image_urls
from tests.e2e.protocol import API_PATH, RESPONSE_DEADLINE_SECONDS, ErrorCode, ResponseType

ATTACHMENTS_PATH = "/files"
RETRY_AFTER_SECONDS = 0.05


class InjectedError(NamedTuple):
    path_fragment: str
    status: HTTPStatus
    error_code: ErrorCode
    is_after_handling: bool


class FakeRestApi:
    """Takes the ids of new messages from `snowflakes`, and validates them if `is_strict`."""

    def __init__(self, snowflakes, has_bot_user, *, is_strict):
        self.exchanges_by_token = {}
        self.messages_by_id = {}
        self.attachments_by_id = {}
        self.selections_by_message_id = {}
        """What each user has selected in each menu since its message was last updated."""
        self.channel_posts = []
        self.edited_message_ids = []
        self.rejected_requests = []
        """The method, the path and the error code of each request that raised `ApiError`."""
        self.violations = []
        """The reason for each request that Discord would reject as invalid."""
        self.pending_errors = []
        self.upload_seconds = 0
        """How much of the deadline a first response with a file uses up."""
        self.automod_keywords = []
        """A public message that contains one of these is blocked."""
        self.invalid_image_urls = set()
        self._channels_by_id = {}
        self._messages_by_nonce = {}
        self._snowflakes = snowflakes
        self._has_bot_user = has_bot_user
        self._is_strict = is_strict
        self._separate_post_exchange = None
        """The latest exchange that was answered in private, to have its replies posted instead."""

    def list_routes(self):
        interaction = f"{API_PATH}/interactions/{{interaction_id}}/{{token}}"
        webhook = f"{API_PATH}/webhooks/{{application_id}}/{{token}}"
        channel = f"{API_PATH}/channels/{{channel_id}}"
        return [
            web.get(f"{ATTACHMENTS_PATH}/{{attachment_id}}", self._get_attachment),
            web.post(f"{interaction}/callback", self._create_response),
            web.post(webhook, self._create_followup),
            web.patch(f"{webhook}/messages/@original", self._edit_original_response),
            web.delete(f"{webhook}/messages/@original", self._delete_original_response),
            web.get(channel, self._fetch_channel),
            web.post(f"{channel}/messages", self._create_message),
            web.patch(f"{channel}/messages/{{message_id}}", self._edit_message),
        ]

    def get_channel(self, channel_id):
        """Return the `FakeChannel` with `channel_id`, which is created if it is new."""
        if channel_id not in self._channels_by_id:
            self._channels_by_id[channel_id] = FakeChannel(channel_id)
        return self._channels_by_id[channel_id]

    def inject_error(
        self, path_fragment, status, error_code=ErrorCode.GENERAL, *, is_after_handling=False
    ):
        """Fail the next request whose path contains `path_fragment`, after any earlier errors.

        With `is_after_handling`, the request takes effect although it fails.
        """
        error = InjectedError(path_fragment, status, error_code, is_after_handling)
        self.pending_errors.append(error)

    @web.middleware
    async def intercept_request(self, request, handler):
        """Return a pending error, or run `handler` and record a failed assertion as a violation."""
        if self.pending_errors and self.pending_errors[0].path_fragment in request.path:
            error = self.pending_errors.pop(0)
            if error.is_after_handling:
                await handler(request)
            response = build_error_response(
                error.status, error.error_code, retry_after=RETRY_AFTER_SECONDS
            )
            response.headers["Via"] = "fake"  # without it, discord.py treats a 429 as a ban
            return response
        try:
            return await handler(request)
        except ApiError as error:
            self.rejected_requests.append((request.method, request.path, error.error_code))
            return build_error_response(error.status, error.error_code)
        except AssertionError as violation:
            self.violations.append(violation)
            return build_error_response(HTTPStatus.BAD_REQUEST, ErrorCode.INVALID_FORM_BODY)

    async def _get_attachment(self, request):
        return web.Response(body=self.attachments_by_id[request.match_info["attachment_id"]])

    async def _create_response(self, request):
        exchange = self._get_exchange(request)
        body = await read_json_body(request)
        if exchange.acknowledgement.done():
            self.violations.append(f"interaction {exchange.event['id']} acknowledged twice: {body}")
            raise ApiError(HTTPStatus.BAD_REQUEST, ErrorCode.ALREADY_ACKNOWLEDGED)
        if request.content_type != JSON_CONTENT_TYPE:
            exchange.sent_at -= self.upload_seconds
        if time.monotonic() - exchange.sent_at > RESPONSE_DEADLINE_SECONDS:
            exchange.record_acknowledgement()
            exchange.answer_event.set()
            raise ApiError(HTTPStatus.NOT_FOUND, ErrorCode.UNKNOWN_INTERACTION)

        data = body.get("data", {})
        callback = {"interaction": {"id": exchange.event["id"]}}
        match body["type"]:
            case ResponseType.AUTOCOMPLETE_RESULT:
                limits.check_choices(data["choices"])
                exchange.choices = data["choices"]
                exchange.answer_event.set()
            case ResponseType.MODAL:
                limits.check_modal(data)
                exchange.modal = data
                if source := exchange.event.get("message"):
                    exchange.original_message = self.messages_by_id[source["id"]]
                if not exchange.event["data"].get("values"):  # a menu's reset is still to come
                    exchange.answer_event.set()
            case response_type:
                message = self._store_original_message(exchange, response_type, data)
                callback["interaction"]["response_message_id"] = message["id"]
                callback["resource"] = {"type": response_type, "message": message}
        exchange.record_acknowledgement()
        return build_json_response(callback)

    async def _create_followup(self, request):
        exchange = self._get_exchange(request)
        assert exchange.original_message, f"a followup to {exchange.event['id']} has no response"
        message = self._add_message(await read_json_body(request), exchange.event["channel"]["id"])
        exchange.record_message(message)
        return build_json_response(message)

    async def _edit_original_response(self, request):
        exchange = self._get_exchange(request)
        self._update_message(exchange.original_message, await read_json_body(request))
        if exchange.modal:
            exchange.answer_event.set()
        else:
            self._record_original_change(exchange)
        return build_json_response(exchange.original_message)

    async def _delete_original_response(self, request):
        self._get_exchange(request).is_original_deleted = True
        return web.Response(status=HTTPStatus.NO_CONTENT)

    async def _fetch_channel(self, request):
        return build_json_response(self._require_channel(request).build_payload())

    async def _create_message(self, request):
        channel = self._require_channel(request)
        channel.require_send_permission()
        data = await read_json_body(request)
        if data.get("enforce_nonce") and (message := self._messages_by_nonce.get(data["nonce"])):
            return build_json_response(message)
        message = self._add_message(data, str(channel.id))
        channel.is_archived = False
        if nonce := data.get("nonce"):
            self._messages_by_nonce[nonce] = message
        self.channel_posts.append(message)
        if self._separate_post_exchange:
            self._separate_post_exchange.record_message(message)
        return build_json_response(message)

    async def _edit_message(self, request):
        if self._require_channel(request).is_archived:
            raise ApiError(HTTPStatus.BAD_REQUEST, ErrorCode.THREAD_ARCHIVED)
        if not (message := self.messages_by_id.get(request.match_info["message_id"])):
            raise ApiError(HTTPStatus.NOT_FOUND, ErrorCode.UNKNOWN_MESSAGE)
        self._update_message(message, await read_json_body(request))
        self.edited_message_ids.append(message["id"])
        return build_json_response(message)

    def _get_exchange(self, request):
        exchange = self.exchanges_by_token[request.match_info["token"]]
        if exchange.is_expired:
            raise ApiError(HTTPStatus.NOT_FOUND, ErrorCode.UNKNOWN_INTERACTION)
        return exchange

    def _require_channel(self, request):
        channel = self.get_channel(int(request.match_info["channel_id"]))
        channel.require_access(
            has_bot_user=not channel.guild_id or self._has_bot_user(channel.guild_id)
        )
        return channel

    def _store_original_message(self, exchange, response_type, data):
        channel_id = exchange.event["channel"]["id"]
        if response_type == ResponseType.UPDATE_MESSAGE:
            message = self.messages_by_id[exchange.event["message"]["id"]]
            self._update_message(message, data)
        else:
            is_deferred = response_type == ResponseType.DEFERRED_MESSAGE
            message = self._add_message(data, channel_id, is_deferred=is_deferred)
        exchange.original_message = message
        if response_type != ResponseType.UPDATE_MESSAGE or "content" in data:
            self._record_original_change(exchange)
        return message

    def _record_original_change(self, exchange):
        exchange.record_message(exchange.original_message)
        if exchange.original_message["content"] == SEPARATE_POST_MESSAGE:
            self._separate_post_exchange = exchange

    def _add_message(self, data, channel_id, *, is_deferred=False):
        message = build_empty_message(str(next(self._snowflakes)), channel_id)
        if is_deferred:
            message["flags"] = data.get("flags", 0)
        else:
            self._update_message(message, data)
        self.messages_by_id[message["id"]] = message
        return message

    def _update_message(self, message, data):
        """Apply `data` to `message` in place, unless Discord would reject the result."""
        updated = message | {key: value for key, value in data.items() if key in message}
        updated["flags"] |= message["flags"]  # an edit can add a flag, but not remove one
        updated["content"] = updated["content"] or ""
        updated["attachments"] = []  # discord.py needs URLs for any that are listed
        if self._is_strict:
            limits.check_message(updated)
            assert get_text(updated), f"no text in {data}"
            limits.check_allowed_mentions(data["allowed_mentions"])
        text = get_text(updated)
        if not is_ephemeral(updated) and any(keyword in text for keyword in self.automod_keywords):
            raise ApiError(HTTPStatus.BAD_REQUEST, ErrorCode.BLOCKED_BY_AUTOMOD)
        if any(url in self.invalid_image_urls for url in list_image_urls(updated)):
            raise ApiError(HTTPStatus.BAD_REQUEST, ErrorCode.INVALID_FORM_BODY)
        message |= updated
        message["file_names"] = [file["filename"] for file in data.get("attachments", ())]
        self.selections_by_message_id.pop(message["id"], None)
