import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date

from approval_bot.store import job_runs, tasks
from approval_bot.store.database import Database
from approval_bot.store.migrate import MIGRATIONS, migrate
from approval_bot.store.tasks import State, Task

AT = "2027-03-01T09:00:00.000000+00:00"


async def test_the_releases_model_jobs_job_dates_and_wanted_report_go_on(tmp_path):
    released, path = tmp_path / "released", tmp_path / "bot.db"
    released.mkdir()
    for script in MIGRATIONS.glob("00[1-5]_*.sql"):
        shutil.copy(script, released)
    migrate(path, released)
    notes = {
        "job:failure-replay": {"date": "2027-03-01", "error": ""},
        "job:weekly-report": {"date": "2027-02-28", "error": "It took too long."},
        "learning/report-wanted": {"place": "42"},
    }
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("INSERT INTO model_jobs VALUES ('trial', 'ab', 'active', '{}', '', 1, ?)", [AT])
        rows = [(name, json.dumps(value), AT) for name, value in notes.items()]
        old.executemany("INSERT INTO notes VALUES (?, ?, ?)", rows)

    async with Database.open(path) as db:
        assert await tasks.in_state(db, State.ACTIVE) == [
            Task("trial", "ab", State.ACTIVE, "{}", "", 1),
            Task("report", "42", State.ACTIVE, "", "", 0),
        ]
        assert await job_runs.last_days(db) == {
            "failure-replay": date(2027, 3, 1),
            "weekly-report": date(2027, 2, 28),
        }
