import base64
import io
import random
import zipfile
from collections import Counter

from approval_bot.core.proposal import Status
from approval_bot.gateway.views.text import MAX_UNITS, units
from approval_bot.store import proposals
from tests.support.desk import open_desk


def cards(shown):
    return [each for each in shown if "✅ Approve" in each.buttons]


async def test_a_card_shows_what_who_why_where_and_the_content(desk):
    proposal = await desk.gene("editing JSON", "parse it first", "jq passes", reason="Broke twice.")
    (card,) = await desk.work()
    assert card.unfolded.splitlines() == [
        "New rule for your agents",
        "When editing JSON: parse it first (Check: jq passes)",
        "Why: Broke twice.",
        f"/approve_{proposal.id} · /reject_{proposal.id}",
    ]
    for detail in ("From builder", f"To {desk.boot_file}", f"hash {proposal.hash[:12]}"):
        assert detail in card.text
    assert card.files == []


async def test_a_long_skill_is_marked_as_an_excerpt_and_attached_whole(desk):
    await desk.skill("long", body="".join(f"Line {n} 🙂\n" for n in range(3000)))
    (card,) = await desk.work()
    assert "This is an excerpt" in card.text
    assert "Line 2999 🙂" in card.files[0].data.decode()


async def test_the_exact_bytes_can_be_asked_for(desk):
    proposal = await desk.skill("tidy", {"data.bin": b"\0\xff"})
    (file,) = (await desk.say(f"/files_{proposal.id}")).files
    assert zipfile.ZipFile(io.BytesIO(file.data)).read("data.bin") == b"\0\xff"


async def test_past_the_flood_limit_one_summary_names_the_rest(tmp_path):
    async with open_desk(tmp_path, cards_per_day=5) as desk:
        for number in range(14):
            await desk.skill(f"skill-{number:02}")
            await desk.work()
        *sent, summary = desk.chat
        assert [card.silent for card in sent] == [False, False, False, True, True]
        assert all(f"skill-{number:02}" in summary.text for number in range(5, 14))
        await desk.tap(summary, "Show next")
        assert len(cards(desk.chat)) == 10
        desk.clock.advance(hours=13)
        assert await desk.work() == [], "held cards do not arrive at midnight"
        desk.clock.advance(hours=8)
        assert len(cards(await desk.work())) == 4


async def test_a_noisy_agent_does_not_crowd_out_a_quiet_one(tmp_path):
    async with open_desk(tmp_path, cards_per_day=4) as desk:
        for number in range(20):
            await desk.skill(f"noise-{number}", agent="noisy")
        early = await desk.skill("early", agent="quiet")
        await desk.work()
        late = await desk.skill("late", agent="quieter")
        await desk.work()
        assert len(cards(desk.chat)) == 5
        assert desk.card(early) in cards(desk.chat)
        assert desk.card(late) in cards(desk.chat)


async def test_a_limit_of_zero_holds_nothing_back(tmp_path):
    async with open_desk(tmp_path, cards_per_day=0) as desk:
        for number in range(30):
            await desk.gene(f"case {number}", "act")
        assert len(cards(await desk.work())) == len(desk.chat) == 30


async def test_quiet_hours_are_silent(tmp_path):
    async with open_desk(tmp_path, quiet_hours="11:00-13:00") as desk:
        await desk.skill("at-noon")
        await desk.work()
        desk.clock.advance(hours=2)
        await desk.skill("at-two")
        await desk.work()
        assert [card.silent for card in desk.chat] == [True, False]


async def test_357_proposals_in_eight_days_lose_none_and_leave_a_readable_chat(desk):
    chance = random.Random(357)
    latest, days = {}, []
    for day, arrivals in enumerate([45, 44, 45, 44, 45, 44, 45, 45]):
        start = len(desk.chat)
        await desk.tick()
        for number in range(arrivals):
            again = latest and chance.random() < 0.35
            name = chance.choice(sorted(latest)) if again else f"topic-{day}-{number}"
            agent = chance.choices(["noisy", "red", "blue", "green"], [7, 1, 1, 1])[0]
            latest[name] = await desk.skill(name, agent=agent, body=f"Way {chance.randrange(2)}.")
            desk.clock.advance(minutes=15)
            await desk.work()
        days.append(desk.chat[start:])
        desk.clock.advance(minutes=24 * 60 - 15 * arrivals)

    waiting = await proposals.with_status(desk.db, Status.PENDING)
    assert {proposal.id for proposal in waiting} == {proposal.id for proposal in latest.values()}
    for messages in days:
        assert len(messages) <= 25 + 5 + 2, "cards, others' first cards, a summary, a digest"
        assert sum(not message.silent for message in messages) <= 4
        assert sum("held back" in message.text for message in messages) == 1
    assert max(units(message.text) for message in desk.chat) <= MAX_UNITS

    while "No cards are held" not in (await desk.say("/next")).text:
        pass
    live = Counter(card.buttons["✅ Approve"].split()[1] for card in cards(desk.chat))
    assert live == Counter(proposal.id for proposal in waiting)


async def test_a_diff_that_starts_inside_a_private_key_does_not_show_it(desk):
    rows = [base64.b64encode(random.Random(row).randbytes(48)).decode() for row in range(12)]
    key = "\n".join(["-----BEGIN PRIVATE" + " KEY-----", *rows, "-----END PRIVATE" + " KEY-----"])
    await desk.approve(await desk.skill("tidy", body=key))
    await desk.skill("tidy", body=f"{key}\nOne more line.")
    card = (await desk.work())[-1]
    assert "+One more line." in card.text
    assert not any(row in card.text for row in rows)
