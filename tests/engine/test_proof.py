import copy
import hashlib
import hmac

import pytest

from dicehall_engine import Refusal, dice
from dicehall_engine.proof import verify
from tests.engine.matches import record

HONEST = record("ludo", 3, {"tokens": 2}, 6, round=2)
EVENTS = HONEST["events"]


def first(kind, start=0):
    return next(at for at, event in enumerate(EVENTS) if event["type"] == kind and at >= start)


def complaint(alter):
    altered = copy.deepcopy(HONEST)
    alter(altered)
    with pytest.raises(Refusal) as caught:
        verify(altered)
    assert caught.value.code == "bad_record"
    return caught.value.message


def test_dice_follow_the_published_formula():
    seed = bytes(range(32))
    chain = hashlib.sha256(hashlib.sha256(seed).digest() + b"00ff").digest()
    assert dice.advance(dice.commitment(seed), "00ff") == chain
    assert dice.die(seed, chain) == 1 + int(hmac.new(seed, chain, "sha256").hexdigest(), 16) % 6


def test_an_honest_record_verifies():
    proof = verify(HONEST, HONEST["state"]["commitment"].upper())
    assert proof.rolls == sum(event["type"] == "rolled" for event in EVENTS)
    assert proof.rolls_with_nonce == sum(bool(event.get("nonce")) for event in EVENTS)
    assert list(proof.ranks) == HONEST["state"]["ranks"]


def test_a_match_that_expired_verifies_without_a_result():
    assert verify(record("snakes", 2, {}, 1, stop_after=9)).ranks is None


def test_fields_and_events_from_a_later_release_are_passed_over():
    later = copy.deepcopy(HONEST)
    later["events"][first("moved")]["sparkle"] = True
    later["events"].insert(first("rolled"), {"type": "cheered"})
    assert verify(later) == verify(HONEST)


def test_a_whole_other_match_is_caught_by_the_commitment_that_was_seen():
    with pytest.raises(Refusal, match="not the one that you saw"):
        verify(record("snakes", 2, {}, 1), HONEST["state"]["commitment"])


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({"seed": "00" * 32}, "seed does not match the commitment"),
        ({"commitment": "00" * 32}, "seed does not match the commitment"),
        ({"seed": "xyz"}, "not 64 hex digits"),
        ({"seed": None, "status": "playing"}, "has not finished"),
        ({"seed": None, "commitment": None}, "only an online match"),
        ({"ranks": [1, 1, 1]}, "result is wrong: the record has ranks [1, 1, 1]"),
        ({"positions": []}, "result is wrong: the record has positions"),
        ({"status": "closed"}, "result is wrong: the record has status"),
        ({"round": 1}, '"started" has "seat": 1, but the rules give 0'),
        ({"options": {"tokens": 9}}, "rules cannot be played"),
    ],
)
def test_an_altered_state_is_named(state, cause):
    assert cause in complaint(lambda altered: altered["state"].update(state))


def test_the_first_of_several_wrong_things_is_the_one_named():
    at = first("rolled", 30)
    number = sum(event["type"] == "rolled" for event in EVENTS[: at + 1])

    def alter(altered):
        altered["state"]["ranks"] = [1, 1, 1]
        for event in altered["events"][at:]:
            if event["type"] == "rolled":
                event["die"] = event["die"] % 6 + 1

    seat, die = EVENTS[at]["seat"], EVENTS[at]["die"]
    assert complaint(alter) == (
        f"At events[{at}], roll {number} (seat {seat}) shows the die {die % 6 + 1}, "
        f"but the seed and the nonces give {die}."
    )


def test_a_dropped_capture_an_invented_one_and_play_after_the_end_are_named():
    at = first("captured")
    assert 'lead to {"type": "captured"' in complaint(lambda altered: altered["events"].pop(at))
    assert "nothing before it" in complaint(lambda altered: altered["events"].insert(3, EVENTS[at]))
    assert "after the match" in complaint(lambda altered: altered["events"].append(EVENTS[first("rolled")]))


def test_a_roll_disguised_as_an_unknown_event_is_named():
    assert '"Rolled", is no part' in complaint(
        lambda altered: altered["events"][first("rolled")].update(type="Rolled")
    )


def test_a_record_cut_anywhere_fails():
    for length in range(0, len(EVENTS), 7):
        assert "stop" in complaint(lambda altered, length=length: altered.update(events=EVENTS[:length]))


def test_no_change_to_a_field_of_play_goes_unnoticed():
    for at, event in list(enumerate(EVENTS))[3:120]:
        for name in event.keys() - {"type", "nonce"}:
            wrong = event[name] + 4 if isinstance(event[name], int) else None
            altered = dict(HONEST, events=[*EVENTS[:at], {**event, name: wrong}, *EVENTS[at + 1 :]])
            with pytest.raises(Refusal, match=rf"At events\[{at}\]"):
                verify(altered)


@pytest.mark.parametrize("junk", [None, True, -1, 1e400, "é\0", [[]], {"type": []}])
def test_junk_anywhere_is_refused_and_never_crashes(junk):
    for name in ("format", "state", "events"):
        assert complaint(lambda altered, name=name: altered.update({name: junk}))
    for name in ("game", "players", "options", "round", "seed", "commitment", "ranks", "positions", "status"):
        assert complaint(lambda altered, name=name: altered["state"].update({name: junk}))
    for name in ("type", "seat", "die", "nonce"):
        assert complaint(lambda altered, name=name: altered["events"][first("rolled")].update({name: junk}))
    assert complaint(lambda altered: altered["events"].insert(5, junk))
