import json

import pytest

from dicehall_engine import Refusal
from dicehall_engine.snakes.notation import read_jumps

JUMPS = [[4, 14], [16, 6], [9, 31]]


@pytest.mark.parametrize(
    "text",
    [
        "4-14,16-6,9-31",
        " 4 → 14; 16–6,\n9->31, ",
        "{4: 14, 16: 6, 9: 31}",
        '{"4": 14, "16": 6, "9": 31}',
        "[[4,14],[16,6],[9,31]]",
        json.dumps(JUMPS, indent=2),
        json.dumps([{"from": start, "to": end} for start, end in JUMPS], indent=2),
        "jumps = [(4, 14), (16, 6), (9, 31)]  # 3 of them",
        "4 14\n16 6\n9 31\n",
        "4\t14\r\n16\t6\r\n\r\n9   31",
        "```csv\n4,14\n16,6\n9,31\n```",
        "4 14, 16 6, 9 31",
        "4,14 16,6 9,31",
        "My board\nfrom,to\n4,14\n16,6\n9.0,31.0",
        '"4";"14"\n"16";"6"\n"9";"31"',
        "| From | To |\n|---|---|\n| 4 | 14 |\n| 16 | 6 |\n| 9 | 31 |",
        "Ladders: 4 to 14\nSnakes: 16 to 6\nLadder from 9 to 31",
        "\u200f٤-١٤, １６-６, ९-३१",
    ],
)
def test_jumps_are_read_as_they_are_published(text):
    assert read_jumps(text) == JUMPS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4-14,sixteen", '"sixteen" is not FROM-TO'),
        ("4-14,16", '"16" is not FROM-TO'),
        ("4 14\n16\n9 31\n6", '"16" is not FROM-TO'),
        ("4,14,16,6", "is not FROM-TO"),
        ("[[4,14,16],[6]]", "is not FROM-TO"),
        ("4-14-16-6", "is not FROM-TO"),
        ("4.5 14", "is not FROM-TO"),
        ("4,14\n#DIV/0!,6", "is not FROM-TO"),
        ("from,to\n", "is not FROM-TO"),
        ("to,from\n14,4", "Put FROM first"),
        ('[{"end": 14, "start": 4}]', "Put FROM first"),
        pytest.param("[" * 100_000, "at most 20,000 characters", id="huge"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_jumps(text)
