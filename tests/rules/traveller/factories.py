"""Builds Traveller characters for tests, and checks that a generated one is legal."""

from rules.core.wizard import get_default_answer, run_with_defaults
from rules.traveller.characteristics import SCORE_CHANGES_BY_ENTRY, parse_upp
from rules.traveller.creation_state import CreationState
from rules.traveller.equipment import BOOK_CATALOGUE, WEAPONS
from rules.traveller.tables import CAREERS, CASCADES, can_entry_teach


class ScriptedAnswers:
    """Answers a wizard with `labels` in order, each of which must be an option."""

    def __init__(self, *labels):
        self.remaining_labels = list(labels)
        self.questions = []

    def __call__(self, question):
        self.questions.append(question)
        label = self.remaining_labels.pop(0)
        assert question.accepts_answer(label), f"{label!r} is not in {question.options}"
        return label

    def list_option_labels(self, question_index):
        return [option.label for option in self.questions[question_index].options]


def build_2d_faces(*totals):
    """Return two faces for each of `totals`."""
    return [face for total in totals for face in (total // 2, total - total // 2)]


def create_player(harness, stat_line, name="Ann"):
    return harness.create_foe(stat_line, name, role="player")


def enter_stat_line(harness, stat_line):
    """Return the new character entered as `stat_line`, with the default for each open choice."""

    def answer_question(question):
        return [stat_line] if question.fields else get_default_answer(question)

    return run_with_defaults(harness.game.enter_character_manually(), answer_question)


def create_term_by_term(harness, upp, faces, answers, concept=None):
    """Return the new character with `upp` who rolls exactly `faces` and gives all of `answers`."""

    def answer_question(question):
        return "Term by term" if question.key == "way" else answers(question)

    with harness.expect_dice(*build_2d_faces(*parse_upp(upp).values()), *faces):
        new_character = run_with_defaults(harness.game.create_character(concept), answer_question)
    assert not answers.remaining_labels, f"answers not used: {answers.remaining_labels}"
    return new_character


def build_creation_state(harness, career_name, upp="777777", **fields):
    """Return a character who is partway through `career_name`."""
    return CreationState(harness.dice, parse_upp(upp), CAREERS[career_name], **fields)


def list_physical_scores(harness, character):
    """Return the current Str, Dex and End of `character`."""
    stats = harness.get_stats(character)
    return [stats.get_current_score(characteristic) for characteristic in ("Str", "Dex", "End")]


def list_skill_entries(career):
    """Return every entry of the skill tables of `career`."""
    return [entry for table in career.skill_tables.values() for entry in table]


def assert_legal_character(new_character):
    """Assert that the books' rules can produce `new_character`."""
    sheet = new_character.sheet
    career = CAREERS[sheet.career_name]
    assert sheet.term_count >= 1
    starting_age = 14 if career.name in {"Belter", "Barbarian"} else 18
    assert sheet.age == starting_age + 4 * sheet.term_count
    assert all(1 <= score <= 15 for score in sheet.scores.values())
    assert sheet.rank <= len(career.rank_titles)
    if career.name != "Noble":
        assert sheet.rank <= sheet.term_count + 1
    elif sheet.rank:
        assert sheet.scores["Soc"] == 10 + sheet.rank
    else:
        assert sheet.scores["Soc"] >= 10

    automatic_entries = [
        entry
        for rank, entry in career.automatic_skills.items()
        if rank <= sheet.rank and entry not in SCORE_CHANGES_BY_ENTRY
    ]
    for entry in automatic_entries:
        assert any(can_entry_teach(entry, skill_name) for skill_name in sheet.skills)
    assert not sheet.skills.keys() & CASCADES.keys()
    entries = automatic_entries + list_skill_entries(career)
    non_weapon_skills = {name: level for name, level in sheet.skills.items() if name not in WEAPONS}
    for skill_name in non_weapon_skills:
        assert any(can_entry_teach(entry, skill_name) for entry in entries)

    mustering_out_roll_count = sheet.term_count + (0, 1, 1, 2, 2, 3, 3)[sheet.rank]
    cash, *item_stacks = new_character.gear
    assert cash.quantity <= min(3, mustering_out_roll_count) * max(career.cash)
    assert all(BOOK_CATALOGUE.get(stack.name) or stack.price for stack in item_stacks)
    min_cash_roll_count = 1 if cash.quantity else 0
    item_count = sum(stack.quantity for stack in item_stacks)
    if new_character.creation_log:  # It reports a starting weapon, which takes no roll.
        item_count -= 1
    remaining_roll_count = mustering_out_roll_count - item_count - min_cash_roll_count
    assert remaining_roll_count >= 0

    if career.name == "Scouts":
        skill_roll_count = 2 * sheet.term_count
    else:
        skill_roll_count = sheet.term_count + 1 + sheet.rank
    max_trained_levels = len(automatic_entries) + skill_roll_count
    assert sum(sheet.skills.values()) <= max_trained_levels + remaining_roll_count
    assert sum(non_weapon_skills.values()) <= max_trained_levels
