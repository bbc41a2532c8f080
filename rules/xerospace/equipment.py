"""Artifacts, which are the only equipment that modifies a roll."""

from rules.core.catalogue import Catalogue, Item
from rules.core.name_matching import find_by_name, normalize_name, validate_name
from rules.core.number_parsing import validate_range
from rules.errors import UserError
from rules.xerospace.sheet import Artifact
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import ABILITIES, MAX_SCORE, find_skill

BOOK_CATALOGUE = Catalogue[Item]([])
"""Empty, because the book has no price list."""
RAY_GUN = Artifact(name="Ray Gun of Varlax", skill_name="Pistol", bonus=2)
_MAX_ARTIFACTS = 10
_MAX_ARTIFACT_NAME_LENGTH = 40


def grant_artifact(
    stats: XerospaceStats, name: str, skill_name: str | None, bonus: int | None
) -> Artifact:
    """Give the character an artifact, which replaces any of the same `name`, and return it.

    `skill_name` and `bonus` are optional only for `RAY_GUN`. Raises `UserError` if an argument
    is invalid, or if the character has the maximum number of artifacts.
    """
    artifact = _build_artifact(name, skill_name, bonus)
    other_artifacts = [
        existing_artifact
        for existing_artifact in stats.sheet.artifacts
        if normalize_name(existing_artifact.name) != normalize_name(artifact.name)
    ]
    if len(other_artifacts) >= _MAX_ARTIFACTS:
        raise UserError(f"{stats.name} has {_MAX_ARTIFACTS} artifacts, the most allowed.")
    stats.sheet.artifacts = [*other_artifacts, artifact]
    return artifact


def remove_artifact(stats: XerospaceStats, name: str) -> Artifact:
    """Remove and return the artifact `name`. Raises `UserError` if the character lacks it."""
    artifacts_by_name = {artifact.name: artifact for artifact in stats.sheet.artifacts}
    artifact = find_by_name(name, artifacts_by_name, f"{stats.name} has no artifact called")
    stats.sheet.artifacts.remove(artifact)
    return artifact


def _build_artifact(name: str, skill_name: str | None, bonus: int | None) -> Artifact:
    name = validate_name(name, "An artifact's name", _MAX_ARTIFACT_NAME_LENGTH)
    if normalize_name(name) == normalize_name(RAY_GUN.name):
        name = RAY_GUN.name
        skill_name = skill_name or RAY_GUN.skill_name
        bonus = bonus or RAY_GUN.bonus
    if not skill_name or not bonus:
        raise UserError(f"Say which skill {name} raises, and by how much.")
    return Artifact(
        name=name,
        skill_name=find_skill(skill_name, ABILITIES).name,
        bonus=validate_range(bonus, "An artifact's bonus", 1, MAX_SCORE),
    )
