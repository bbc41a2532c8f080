"""Building and reading the JSON objects of Discord's API."""

from cogs.ui.components import get_handler_key, split_custom_id
from tests.e2e.protocol import EPHEMERAL_FLAG, ComponentType, OptionType

APPLICATION_ID, GUILD_ID, CHANNEL_ID = 100, 200, 300
ATTACHMENT_SIZE_LIMIT_BYTES = 10 * 2**20


def build_user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def build_user_option(user_id):
    """Return the value of a command option of type `discord.User`."""
    return {"user": build_user(user_id)}


def build_interaction(interaction_id, user_id, interaction_type, data):
    """Return an interaction event without its location. Its token is its id."""
    return {
        "id": interaction_id,
        "token": interaction_id,
        "application_id": str(APPLICATION_ID),
        "type": interaction_type,
        "version": 1,
        "attachment_size_limit": ATTACHMENT_SIZE_LIMIT_BYTES,
        "data": data,
        "member": {"user": build_user(user_id), "roles": [], "flags": 0, "permissions": "0"},
    }


def build_empty_message(message_id, channel_id):
    return {
        "id": message_id,
        "type": 0,
        "content": "",
        "embeds": [],
        "components": [],
        "flags": 0,
        "channel_id": channel_id,
        "author": build_user(APPLICATION_ID),
        "pinned": False,
    }


def build_modal_submission(modal, values):
    """Return the data of the interaction that submits `modal` with one value for each input."""
    labels = []
    for component, value in zip(list_modal_inputs(modal), values, strict=True):
        submitted_input = {"type": component["type"], "custom_id": component["custom_id"]}
        if is_select(component):
            submitted_input["values"] = [value]
        else:
            submitted_input["value"] = value
        labels.append({"type": ComponentType.LABEL, "component": submitted_input})
    return {"custom_id": modal["custom_id"], "components": labels}


def get_text(message):
    """Return the content of `message`, or the texts of its layout."""
    texts = [part["content"] for part in iter_layout_parts(message) if "content" in part]
    return message.get("content") or "\n".join(texts)


def iter_layout_parts(parent):
    """Yield everything that is nested in `parent`, which is a message or one of its components."""
    for part in parent.get("components") or ():
        yield part
        yield from iter_layout_parts(part)
    if accessory := parent.get("accessory"):
        yield accessory


def is_ephemeral(message):
    return bool(message["flags"] & EPHEMERAL_FLAG)


def is_select(component):
    return "options" in component


def list_components(message):
    """Return the components of `message` that send an interaction, which a link does not."""
    return [part for part in iter_layout_parts(message) if "custom_id" in part]


def list_link_urls(message):
    return [part["url"] for part in iter_layout_parts(message) if "url" in part]


def list_image_urls(message):
    parts = list(iter_layout_parts(message))
    gallery_items = [item for part in parts for item in part.get("items", ())]
    return [part["media"]["url"] for part in [*parts, *gallery_items] if "media" in part]


def list_modal_inputs(modal):
    return [label["component"] for label in modal["components"]]


def get_encoded_id(component):
    """Return the `custom_id` of a component or a modal, without its campaign tag."""
    _, encoded_id = split_custom_id(component["custom_id"])
    return encoded_id


def get_component_key(component):
    """Return the key of the handler of a component or a modal."""
    return get_handler_key(get_encoded_id(component))


def index_commands(registration):
    """Return each command that can be run, by its name with the slash, such as "/party add"."""
    commands = {}
    for top_level in registration:
        if "options" not in top_level:  # a context menu
            continue
        name = f"/{top_level['name']}"
        subcommands = {
            f"{name} {option['name']}": option
            for option in top_level["options"]
            if option["type"] == OptionType.SUBCOMMAND
        }
        commands |= subcommands or {name: top_level}
    return commands
