"""The URLs of portraits."""

import pytest

from bot.services.portraits import validate_portrait_url
from rules.errors import UserError
from tests.support.command_session import ANN

ATTACHMENT_URL = "https://cdn.discordapp.com/attachments/1/2/ann.png"
SIGNATURE = "?ex=65d903de&is=65c68ede&hm=2481f30d&"


@pytest.mark.parametrize(
    "url", [ATTACHMENT_URL, "https://media.discordapp.net/ephemeral-attachments/1/2/ann.png"]
)
def test_the_query_of_an_attachment_url_is_not_stored(session, url):
    session.run_command(ANN, "/character edit", portrait=url + SIGNATURE)
    assert session.get_profile("Ann")["portrait"] == url


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/attachments/ann.png?size=64",
        "https://cdn.discordapp.com/avatars/1/a.png?size=64",
        "https://cdn.discordapp.com.example/attachments/1/2/ann.png?size=64",
        "https://bücher.example:8443/ann.png",
    ],
)
def test_any_other_url_is_unchanged(url):
    assert validate_portrait_url(url) == url


@pytest.mark.parametrize(
    "authority", [".", "a.", ".com", "a..com", "-a.com", "a.1", "a.com:x", "a.com:99999", "a b.com"]
)
def test_a_malformed_url_is_refused(authority):
    with pytest.raises(UserError, match="https"):
        validate_portrait_url(f"https://{authority}")


@pytest.mark.parametrize(
    ("stored_url", "expected_url"),
    [(ATTACHMENT_URL + SIGNATURE, ATTACHMENT_URL), ("https://.", "")],
)
def test_a_stored_url_is_normalized_when_it_is_displayed(session, stored_url, expected_url):
    session.db.execute(
        "UPDATE records SET body = json_set(body, '$.portrait', ?) WHERE subject = ?",
        (stored_url, f"character/{session.get_id('Ann')}"),
    )
    assert session.run_command(ANN, "/sheet").portrait == expected_url
    assert session.run_command(ANN, "/say", text="Hi").portrait == expected_url
