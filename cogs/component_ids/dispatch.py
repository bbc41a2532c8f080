"""The components of approval requests, corrections and wizards."""

from cogs.ui.components import ComponentId


class ApprovalDecisionId(ComponentId, key="petition"):
    approval_id: int
    is_approved: bool


class CorrectNameId(ComponentId, key="correct"):
    interaction_id: int
    suggestion_index: int


class WizardAnswerId(ComponentId, key="step"):
    wizard_key: str
    character_id: int
    question_digest: int
    action: str
    """A `WizardAction`, the index of an option, or the name of a menu of options."""


class WizardFormId(ComponentId, key="step.form"):
    wizard_key: str
    character_id: int
    question_digest: int


class WizardDetailsId(ComponentId, key="step.details"):
    wizard_key: str
    character_id: int
    page_number: int
    """0 opens the first page as a new message. Its own buttons count from 1."""


class ApprovalPageId(ComponentId, key="approvals"):
    page_number: int
    """0 opens the first request as a new message. Its own buttons count from 1."""


class WriteCommandId(ComponentId, key="command.write"):
    """Runs a slash command, as if the user who clicks had typed it."""

    command_name: str
    """Without the slash, such as "table roll"."""
    selected_option_name: str = ""
    """For a menu, the command's option that receives the selected value."""
    source_id: str = ""
    """The encoded id of the private page that has this component, to refresh afterwards."""


class ReadCommandId(WriteCommandId, key="command.read"):
    """Runs a slash command that only reads."""


class OpenCommandFormId(ComponentId, key="form.open"):
    command_name: str
    source_id: str = ""
    """As for `WriteCommandId`."""


class SubmitCommandFormId(ComponentId, key="form.submit"):
    command_name: str
    source_id: str = ""
    """As for `WriteCommandId`."""
