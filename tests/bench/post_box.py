"""A script for a loopback endpoint, by which any model can play through files.

Each request is written to `NAME-N.request.txt`. Its reply is the text of `NAME-N.answer.txt`, as
soon as that exists. So answers that are left in the folder are used again by the next run, for as
long as its requests are the same.
"""

import time


class PostBox:
    def __init__(self, folder, name):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.name, self.number = folder, name, 0

    def __call__(self, request):
        self.number += 1
        asked, answer = (
            self.folder / f"{self.name}-{self.number}.{part}.txt" for part in ("request", "answer")
        )
        text = f"{request.system}\n\n{request.user}\n"
        if asked.exists() and asked.read_text() != text:
            answer.unlink(missing_ok=True)
        asked.write_text(text)
        while not (answer.exists() and answer.stat().st_size):
            time.sleep(0.5)
        return answer.read_text()
