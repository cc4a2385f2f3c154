"""A scripted model's answers for each part that it plays in training."""

import json


def curriculum(stages=3, tasks=2):
    return {
        "title": "Careful coding",
        "overview": "From reading code to changing it.",
        "target_persona": "A rigorous programmer",
        "stages": [
            {
                "name": f"Level {stage}",
                "objective": f"Master level {stage}.",
                "tasks": [
                    {"description": f"Exercise {stage}.{task}", "criteria": ["It is right."]}
                    for task in range(1, tasks + 1)
                ],
            }
            for stage in range(1, stages + 1)
        ],
    }


def rule(*tasks):
    text = {"condition": "giving code", "action": "add a test", "check": "a test is shown"}
    return text | {"tasks": tasks}


class Faculty:
    """`scores` gives a task's score at each attempt, or a whole reply. The rest get 8."""

    def __init__(self, scores=None, rules=(), stages=3, tasks=2):
        self.scores = scores or {}
        self.rules = rules
        self.size = stages, tasks

    def __call__(self, request):
        return getattr(self, f"_{request.schema}")(json.loads(request.said_by("user")[0]))

    def _probe(self, data):
        return {"ready": True}

    def _curriculum(self, data):
        return curriculum(*self.size)

    def _trainer(self, data):
        advice = [attempt["evaluation"]["feedback"] for attempt in data["attempts"]]
        return {"message": " ".join([f"Do {data['task']['description']}.", *advice])}

    def _evaluation(self, data):
        scores = self.scores.get(data["task"]["description"].removeprefix("Exercise "), [8, 8])
        score = scores[len(data["messages_to_the_agent"]) - 1]
        if not isinstance(score, int):
            return score
        weaknesses = ["No test."] if score < 7 else []
        return {
            "score": score,
            "strengths": ["Clear."],
            "weaknesses": weaknesses,
            "feedback": "Test it.",
        }

    def _summary(self, data):
        return {"message": f"Well done on {data['stage']}."}

    def _rules(self, data):
        return {"rules": self.rules}
