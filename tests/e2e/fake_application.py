"""The routes of Discord's REST API for the login, the application and its commands."""

from http import HTTPStatus

from aiohttp import web

from tests.e2e import limits
from tests.e2e.http_json import ApiError, build_error_response, build_json_response
from tests.e2e.payloads import APPLICATION_ID, build_user
from tests.e2e.protocol import API_PATH, GUILD_INSTALL, USER_INSTALL, ErrorCode

BOT_TOKEN = "fake.bot.token"
PRIVATE_CHANNEL_CONTEXT = 2


def build_install_config(scopes=("applications.commands",), permissions=0):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": permissions}}


class FakeApplication:
    """Starts with the settings of a new application: guild-only, and with no `bot` scope."""

    def __init__(self):
        self.settings = {
            "id": str(APPLICATION_ID),
            "name": "Bot",
            "description": "",
            "icon": None,
            "verify_key": "",
            "owner": build_user(1),
            "bot_public": True,
            "bot_require_code_grant": False,
            "integration_types_config": {GUILD_INSTALL: build_install_config()},
        }
        self.edits = []
        """The body of each request that changed `settings`."""
        self.commands = []
        self.registrations = []
        """The list of commands in each request that registered them."""
        self.is_ip_address_banned = False

    @property
    def install_configs(self):
        """The default install settings of each supported installation type."""
        return self.settings["integration_types_config"]

    def list_routes(self):
        commands = f"{API_PATH}/applications/{{application_id}}/commands"
        return [
            web.get(f"{API_PATH}/users/@me", self._get_current_user),
            web.get(f"{API_PATH}/oauth2/applications/@me", self._get_application),
            web.patch(f"{API_PATH}/applications/@me", self._edit_application),
            web.get(commands, self._list_commands),
            web.put(commands, self._register_commands),
        ]

    async def _get_current_user(self, request):
        if self.is_ip_address_banned:
            return web.Response(
                status=HTTPStatus.TOO_MANY_REQUESTS, text="<html>\nError 1015\n</html>"
            )
        if request.headers["Authorization"] != f"Bot {BOT_TOKEN}":
            return build_error_response(HTTPStatus.UNAUTHORIZED, ErrorCode.GENERAL)
        return build_json_response(build_user(APPLICATION_ID))

    async def _get_application(self, _request):
        return build_json_response(self.settings)

    async def _edit_application(self, request):
        fields = await request.json()
        for config in fields.get("integration_types_config", {}).values():
            assert config["oauth2_install_params"]["scopes"], f"no scopes in {config}"
        self.edits.append(fields)
        self.settings |= fields
        return build_json_response(self.settings)

    async def _list_commands(self, _request):
        return build_json_response(self.commands[::-1])  # the order is unspecified

    async def _register_commands(self, request):
        commands = await request.json()
        limits.check_commands(commands)
        for command in commands:
            self._check_availability(command)
        self.registrations.append(commands)
        ids = {"id": "1", "application_id": str(APPLICATION_ID)}
        self.commands = [{"description": ""} | command | ids for command in commands]
        return build_json_response(self.commands)

    def _check_availability(self, command):
        """Reject an installation type or a context that the application does not support."""
        required_types = {str(value) for value in command.get("integration_types") or []}
        if PRIVATE_CHANNEL_CONTEXT in (command.get("contexts") or []):
            required_types.add(USER_INSTALL)
        if not required_types <= self.install_configs.keys():
            raise ApiError(HTTPStatus.BAD_REQUEST, ErrorCode.INVALID_FORM_BODY)
