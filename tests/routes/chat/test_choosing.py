"""Ids, as people type them."""

import pytest

from approval_bot.core.proposal import Status


@pytest.mark.parametrize(
    "typed", ["{} {}", "{}, {}.", "{} and {}", "`{}`\n`{}`", "{} /approve_{}", "{} z9zzzzz {}"]
)
async def test_every_id_that_is_typed_is_approved(desk, typed):
    both = [await desk.skill("one"), await desk.skill("two")]
    told = await desk.say("/approve " + typed.format(*(each.id for each in both)))
    assert [await desk.status(each) for each in both] == [Status.INSTALLED] * 2
    assert ("z9zzzzz" in told.text) == ("z9zzzzz" in typed)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (" {}, too vague", "too vague"),
        ("_{},too vague", "too vague"),
        (" {} - too vague", "too vague"),
        (" {}: s3bucket is gone", "s3bucket is gone"),
        (" {}.", ""),
    ],
)
async def test_punctuation_after_an_id_belongs_to_neither_it_nor_the_reason(desk, typed, reason):
    proposal = await desk.skill("one")
    await desk.say("/reject" + typed.format(proposal.id))
    rejected = await desk.gateway.proposal(proposal.id)
    assert (rejected.status, rejected.decision_reason) == (Status.REJECTED, reason)


async def test_approve_all_answers_with_a_count_and_takes_its_buttons_away(desk):
    for name in ("one", "two", "three"):
        await desk.skill(name)
    page = await desk.say("/pending")
    assert await desk.tap(page, "Approve all") == "Approved 3."
    assert not [label for label in page.buttons if " all " in label]
