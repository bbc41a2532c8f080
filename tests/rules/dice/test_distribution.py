"""The cached distributions that damage estimates use."""

import pytest

from rules.dice.distribution import get_distribution


@pytest.mark.parametrize(
    ("notation", "expected_mean"), [("7", 7), ("2d12", 13), ("3d4-3", 4.5), ("d8-d4+4dF", 2)]
)
def test_sum_of_plain_dice_has_an_exact_mean(notation, expected_mean):
    assert get_distribution(notation).compute_mean(float) == pytest.approx(expected_mean)


def test_mean_of_a_predicate_is_its_probability():
    assert get_distribution("2d6").compute_mean(lambda total: total >= 8) == pytest.approx(15 / 36)


@pytest.mark.parametrize(
    ("notation", "expected_mean"), [("2d20kh1", 13.825), ("d6*2", 7), ("1000d100", 50_500)]
)
def test_other_notation_is_sampled(notation, expected_mean):
    assert get_distribution(notation).compute_mean(float) == pytest.approx(expected_mean, rel=0.05)


def test_division_by_zero_counts_as_0():
    assert set(get_distribution("6/(d2-1)").chances_by_total) == {0, 6}
