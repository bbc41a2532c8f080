"""Running a forecast in worker processes, and reporting it."""

import asyncio
import secrets
from functools import partial

from bot.worker_pool import Lane
from cogs.ui.interactions import Interaction
from cogs.ui.reply import Reply, build_private_reply
from cogs.ui.responses import send_response
from cogs.ui.slow_work import run_in_lane, run_reserved_job
from rules.core import forecast as forecasting
from rules.core.forecast import Forecast, Scenario
from rules.markdown import Text, format_count

_PROCESS_COUNT = 2
_MIN_DISPLAYED_FRACTION = 0.005


def build_forecast_reply(scenario: Scenario) -> Reply:
    """Return a reply whose content is computed after the transaction."""
    return Reply([], visibility="private", sender=partial(_run_and_send, scenario))


async def _run_and_send(scenario: Scenario, interaction: Interaction, _: Reply) -> None:
    async def run_share() -> Forecast:
        return await run_reserved_job(
            interaction,
            Lane.FORECAST,
            forecasting.run_forecast,
            scenario,
            secrets.randbits(64),
            forecasting.MAX_TRIAL_COUNT // _PROCESS_COUNT,
            _PROCESS_COUNT,
        )

    first_share, second_share = await run_in_lane(
        interaction, Lane.FORECAST, lambda: asyncio.gather(run_share(), run_share())
    )
    lines = _format_forecast(first_share + second_share, scenario)
    await send_response(interaction, build_private_reply(*lines))


def _format_forecast(forecast: Forecast, scenario: Scenario) -> list[Text]:
    def format_share(count: int) -> str:
        fraction = count / forecast.trial_count
        return "under 1%" if 0 < fraction < _MIN_DISPLAYED_FRACTION else f"{fraction:.0%}"

    lines: list[Text] = [
        t"**The party wins {format_share(forecast.win_count)} of the time**",
        t"Someone dies: **{format_share(forecast.death_count)}** · "
        t"someone drops: {format_share(forecast.downed_count)}",
        t"Likely length: **{format_count(forecast.median_round_count, 'round')}**",
    ]
    if forecast.unfinished_count:
        share = format_share(forecast.unfinished_count)
        lines.append(t"Undecided after {forecasting.MAX_ROUNDS} rounds: {share}")
    tactics = scenario.game_type.forecast_tactics or forecasting.DEFAULT_TACTICS
    margin = format_count(round(forecast.get_margin() * 100), "point")
    lines += [
        t"-# ±{margin} at 95% confidence, from {forecast.trial_count:,} fights played on from now",
        t"-# {tactics} Foes obey your orders, and any morale rule of the game.",
    ]
    return lines
