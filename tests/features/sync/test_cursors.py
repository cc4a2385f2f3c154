"""What a machine remembers of the files that it has read."""

import json

from tests.support import transcripts


async def test_a_transcript_that_is_gone_is_forgotten_and_the_others_are_not(far):
    logs = far.folder / "logs"
    far.env["APPROVAL_BOT_LEARN_FROM"] = str(logs)

    def write(name):
        records = transcripts.claude_code("Tidy the logs.", session=name)
        return transcripts.write_lines(logs / f"{name}.jsonl", records)

    gone, kept = write("gone"), write("kept")
    await far.sync()
    gone.unlink()
    new = write("new")
    await far.sync()
    assert set(json.loads((far.home / "sync/cursors.json").read_text())) == {str(kept), str(new)}
