"""Answers that Discord delays, rejects or replays."""

from http import HTTPStatus

from tests.e2e import payloads
from tests.e2e.payloads import get_text
from tests.e2e.polling import wait_until
from tests.e2e.protocol import RESPONSE_DEADLINE_SECONDS
from tests.support.command_session import ANN, GM

PORTRAIT_URL = "https://example.com/ann.png"


def query_quantity(session, item_name):
    statement = "SELECT total(quantity) FROM stacks WHERE name = ? AND holder = 'container/0'"
    return session.bot.execute_sql(statement, item_name)[0][0]


async def test_menu_accepts_the_same_selection_again_after_a_result_or_an_error(session):
    await session.run_command(GM, "/party add", item="Flare", quantity="2")
    [hold_view] = (await session.run_command(GM, "/party show")).messages
    snapshot = dict(hold_view)
    exchanges = [await session.select_option(ANN, snapshot, "Take…", "flare") for _ in range(4)]

    assert [exchange.is_private for exchange in exchanges] == [False, False, True, True]
    assert "none left" in exchanges[-1].text
    assert query_quantity(session, "Flare") == 0


async def test_file_follows_a_deferral_and_respects_the_size_limit(session):
    session.api.upload_seconds = RESPONSE_DEADLINE_SECONDS + 1
    [prompt] = (await session.run_command(GM, "/campaign delete")).messages
    assert payloads.is_ephemeral(prompt)
    assert prompt["file_names"] == ["campaign.json"]
    assert [button["label"] for button in payloads.list_components(prompt)] == ["Delete for good"]

    event = session.build_command_event(GM, "/campaign export") | {"attachment_size_limit": 1000}
    export = await session.send_interaction(event)
    assert "campaign.json is not attached" in export.text
    assert not export.messages[0]["file_names"]


async def test_expired_interaction_has_no_effect_when_it_is_replayed(session):
    event = session.build_command_event(GM, "/party credits", amount="100")
    expired_exchange = session.expire_event(event)
    await session.gateway.force_resume([expired_exchange.event])
    await wait_until(lambda: expired_exchange.is_expired)
    await session.run_command(GM, "/party credits", amount="100")

    assert query_quantity(session, "Credits") == 100
    assert not session.api.channel_posts


async def test_wrong_clock_costs_three_deferrals_and_still_drops_expired_interactions(session):
    session.clock_error_seconds = 600
    exchanges = [await session.run_command(GM, "/party add", item="Flare") for _ in range(4)]
    await wait_until(lambda: len(exchanges[2].messages) == 2)
    assert [len(exchange.messages) for exchange in exchanges] == [2, 2, 2, 1]

    expired_exchange = session.expire_event(exchanges[-1].event)
    await session.dispatch_event("INTERACTION_CREATE", expired_exchange.event)
    await wait_until(lambda: expired_exchange.is_expired)
    assert query_quantity(session, "Flare") == 4


async def test_stored_result_that_misses_the_deadline_is_posted_with_its_user(session):
    event = session.build_command_event(GM, "/party add", item="Flare")
    await session.send_interaction(event, is_delayed=True)
    [post] = await wait_until(lambda: session.api.channel_posts)

    assert "Flare added" in get_text(post)
    assert f"<@{GM}>: I answered too late, but your command was saved" in get_text(post)
    assert query_quantity(session, "Flare") == 1

    event = session.build_command_event(GM, "/gm note", title="Plot", text="Krell lives")
    await session.send_interaction(event, is_delayed=True)
    [notice] = await wait_until(lambda: session.api.channel_posts[1:])
    assert get_text(notice) == f"-# <@{GM}>: I answered too late, but your command was saved"


async def test_reply_follows_an_acknowledgement_whose_request_seemed_to_fail(session):
    session.api.inject_error("/callback", HTTPStatus.BAD_GATEWAY, is_after_handling=True)
    export = await session.run_command(ANN, "/character export")
    assert "character.json" in export.messages[0]["file_names"]
    [_] = session.api.violations  # discord.py's own repetition of the request
    session.api.violations.clear()

    session.api.inject_error("@original", HTTPStatus.FORBIDDEN)
    assert "did not take my answer" in (await session.run_command(ANN, "/character export")).text

    hold_exchange = await session.run_command(GM, "/party show")
    session.api.inject_error("/channels/", HTTPStatus.SERVICE_UNAVAILABLE)
    await session.run_command(GM, "/party add", item="Flare")
    await wait_until(lambda: "Flare" in hold_exchange.text)


async def test_rejected_answer_is_retried_without_its_image_or_else_explained(session):
    await session.run_command(ANN, "/character edit", portrait=PORTRAIT_URL)
    session.api.invalid_image_urls.add(PORTRAIT_URL)
    [sheet] = (await session.run_command(ANN, "/sheet")).messages
    assert "**Ann**" in get_text(sheet)
    assert not payloads.is_ephemeral(sheet)

    session.api.automod_keywords = ["Flare"]
    addition = await session.run_command(GM, "/party add", item="Flare")
    assert addition.is_private
    assert "AutoMod blocked my answer. Your command was saved." in addition.text
    assert query_quantity(session, "Flare") == 1
    assert [button["label"] for button in payloads.list_components(addition.messages[0])] == [
        "Undo"
    ]
    assert "Your command changed nothing." in (await session.run_command(GM, "/party show")).text

    session.api.inject_error("/callback", HTTPStatus.BAD_REQUEST)
    rejection = await session.run_command(GM, "/party add", item="Rope")
    assert "Discord would not show my answer. Your command was saved." in rejection.text
