"""The table of levels."""

from rules.xerospace import levels


def test_level_thresholds_match_the_book():
    thresholds = [7, 9, 14, 20, 27, 35, 44, 54, 65, 77, 89, 101]
    assert [levels.get_level_threshold(level) for level in range(1, 13)] == thresholds
    assert [levels.get_level(points) for points in thresholds] == list(range(1, 13))
    assert [levels.get_level(points - 1) for points in thresholds] == [1, *range(1, 12)]
