"""/privacy."""

from discord import app_commands

from bot.exports.personal_data import export_personal_data
from bot.services.context import CommandContext
from bot.services.privacy import erase_user
from bot.services.retention import DAYS_KEPT_AFTER_REMOVAL
from bot.settings import MAX_LINK_LENGTH
from bot.worker_pool import Lane
from cogs.component_ids.general import DownloadDataId, EraseDataId, ErasurePromptId
from cogs.dispatch.decorators import available_everywhere, read_command
from cogs.dispatch.dispatcher import run_write
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.ui.interactions import Interaction, get_state, get_tenant
from cogs.ui.reply import Button, Component, LinkButton, Reply, Section, build_private_reply
from cogs.ui.responses import send_response
from cogs.ui.slow_work import run_in_lane, run_job, scrub_erased_bytes
from rules.markdown import Text


class PrivacyCog(BaseCog):
    @available_everywhere
    @app_commands.command(name="privacy")
    @read_command
    def show_privacy(self, context: CommandContext) -> Reply:
        """See what is stored about you, download it, or erase it."""
        lines: list[Text] = [
            t"**What this bot keeps about you**",
            t"- Your Discord id, but not your name, and none of your messages",
            t"- Your macros and your rolls",
            t"- In each campaign: your characters, and the changes that you made",
        ]
        policy_lines: list[Text] = [
            t"It is used only to run your games. A server's data is erased "
            t"{DAYS_KEPT_AFTER_REMOVAL} days after the bot is removed from it.",
        ]
        if contact := self.bot.host_contact:
            policy_lines.append(t"To ask for a correction or report a problem, contact {contact}")
        buttons: list[Component] = [
            Button("Download my data", DownloadDataId()),
            Button("Erase my data…", ErasurePromptId(), "danger"),
        ]
        policy_url = self.bot.privacy_policy_url
        if policy_url and len(policy_url) <= MAX_LINK_LENGTH:  # the portal allows longer ones
            buttons.append(LinkButton("Privacy policy", policy_url))
        return Reply(lines, buttons, sections=[Section(policy_lines)], visibility="private")

    @read_component(DownloadDataId)
    def on_download_click(self, context: CommandContext, _: DownloadDataId) -> Reply:
        headline = t"**All that is kept about you**"
        return Reply([headline], visibility="private", sender=self._export_and_send)

    @read_component(ErasurePromptId)
    def on_erase_click(self, context: CommandContext, _: ErasurePromptId) -> Reply:
        return build_private_reply(
            t"**Erase everything about you, in every server?** This can't be undone.",
            "Your macros and rolls are deleted. Your characters lose their names and retire, and "
            "your changes stay in each ledger, unsigned. A campaign that you run is kept for its "
            "players.",
            "Where a GM has removed you from a campaign, your id is kept, so that the removal "
            "stays.",
            components=[Button("Erase for good", EraseDataId(), "danger")],
            edits_in_place=True,
        )

    @read_component(EraseDataId)
    def on_confirm_click(self, context: CommandContext, _: EraseDataId) -> Reply:
        headline = t"**Your data has been erased.**"
        return Reply(
            [headline], visibility="private", edits_in_place=True, sender=self._erase_and_send
        )

    async def _export_and_send(self, interaction: Interaction, reply: Reply) -> None:
        file, is_truncated = await run_job(
            interaction, Lane.FILES, export_personal_data, self.bot.store.path, interaction.user.id
        )
        reply.files = {file.filename: file.content}
        if is_truncated:
            reply.lines.append("To fit, your oldest rolls and changes are left out.")
        await send_response(interaction, reply)

    async def _erase_and_send(self, interaction: Interaction, reply: Reply) -> None:
        async def erase_and_scrub() -> None:
            await erase_user(self.bot.store, get_tenant(interaction))
            await scrub_erased_bytes(interaction)

        await run_write(interaction, lambda _: None)  # raises if the interaction is a repeat
        await run_in_lane(interaction, Lane.FILES, erase_and_scrub)
        get_state(interaction).is_stored = True
        await send_response(interaction, reply)
