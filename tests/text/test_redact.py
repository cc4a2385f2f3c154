import json

import pytest

from approval_bot.capture.calls import describe
from approval_bot.text.redact import find_secrets, redact
from approval_bot.text.scrub import label, scrub

BODY = "a1B2c3D4e5F6g7H8i9J0" * 2
PREFIXES = """sk-ant-api03- sk-or-v1- sk-proj- sk- ghp_ github_pat_ glpat- AIza xoxb- sk_live_ hf_
    sk_test_ rk_live_ rk_test_ whsec_ npm_ pypi-Ag gsk_ xai- tskey-auth- 123456789:AA"""
KEYS = [prefix + BODY for prefix in PREFIXES.split()]
KEYS += ["AKIA" + BODY[:16].upper(), f"eyJ{BODY}.eyJ{BODY}.{BODY}"]
DASHES = "-" * 5


@pytest.mark.parametrize("key", KEYS, ids=lambda key: key[:6])
@pytest.mark.parametrize("around", ["bad {}.", '"a\\n{}"', "{}", "ключ {}, да"])
def test_a_known_key_is_removed_whole(key, around):
    assert redact(around.format(key)) == around.format("[redacted]")
    assert label(around.format(key)) == around.format("[redacted]")


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ("curl -H 'Authorization: Bearer {}' x", BODY),
        ("authorization: Basic {}", "dXNlcjpodW50ZXIy"),
        ("postgres://app:{}@db/shop", "hunter@two"),
        ("GET /bot{}/getMe", "123456789:AA" + BODY),
        ("export STRIPE_API_KEY={} && run", BODY),
        ("DEPLOY_KEY={}", BODY),
        ("AWS_SECRET_ACCESS_KEY={}", BODY[:20] + "/" + BODY[:19]),
        ("PGPASSWORD={} psql", "opensesame"),
        ("login --password {} now", "opensesame"),
        ('{{"password": "{}"}}', "open sesame"),
        ('{{\\"token\\": \\"{}\\"}}', BODY),
        ("deploy --token {} --yes", BODY[:12]),
        ("GET /v1?key={}&page=2", BODY),
        ("my password is {}", "hunter2!x"),
        ("curl -s -u admin:{} localhost", "opensesame"),
        ("mysql -u root -p{} shop", "opensesame"),
        ("BOOKS_TOKEN={} ./sync", "opensesame"),
        ("HOME=/root\nDB_PASSWORD={}\nTERM=xterm", "o&pen;se(same"),
        ("SECRET_KEY_BASE={}", BODY),
        ("GITHUB_PAT={}", BODY),
        ("Server=db;Uid=app;Pwd={};", "opensesame"),
        ("deploy --api-key {} --yes", "opensesame"),
        ('["login", "--password", "{}"]', "opensesame"),
        ("curl -H 'X-Api-Key: {}' localhost", "opensesame"),
        ("GET /v1?access_token={}&page=2", "opensesame"),
        ("git clone https://{}@localhost/shop", BODY),
        ("curl localhost \\\n  -sSu admin:{}", "opensesame"),
        ("curl --user=admin:{} localhost", "opensesame"),
        ("http -a admin:{} localhost", "opensesame"),
        ("docker login -u me -p {} localhost", "opensesame"),
        ("redis-cli -h db -a '{}' ping", "open sesame"),
        ("sshpass -p {} ssh -p 2222 box", "opensesame"),
        ("echo {} | docker login --password-stdin", "opensesame"),
        ("openssl rsa -passin pass:{}", "opensesame"),
        ("İİ TOKEN={} x", BODY),
        ("Cookie: {}", f"sid={BODY}"),
        (
            "a {} b",
            f"{DASHES}BEGIN RSA PRIVATE KEY{DASHES}\n{BODY}\n{DASHES}END RSA PRIVATE KEY{DASHES}",
        ),
    ],
)
def test_a_secret_is_known_by_where_it_stands(around, secret):
    redacted = redact(around.format(secret))
    assert redacted == around.format("[redacted]")
    assert redact(redacted) == redacted


@pytest.mark.parametrize(
    "text",
    [
        "SyntaxError: unexpected token: identifier",
        "max_tokens=4096 and token = getToken()",
        "password: string",
        "Enter your password below",
        "the password is incorrect",
        "API_KEY=$OPENAI_API_KEY TOKEN=<token> SECRET=your-secret-1",
        "sk-learn-compatible-estimator and task-0123456789abcdefghij",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b",
        "git@example.org:team/shop.git and http://localhost:8080/@me",
        "ssh-keygen -f key=/home/me/.ssh/id_ed25519",
        "docker run -u node:staff -p 8080:80 shop && mkdir -p build",
        "mysql -u root -p shop",
        "bash: GITHUB_TOKEN: unbound variable",
        "TOKEN_FILE=token1.txt SORT_KEY=created_at MAX_TOKEN=4096 PWD=/srv/app1",
        "tests pass: 12 of 14, auth: oauth2-proxy",
        "--- PASS: TestParse2Lines (0.00s)",
        "cache key: node-modules-2026-03-20-linux",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text


def test_findings_come_in_order_with_their_kind_and_do_not_overlap():
    text = f"TOKEN=ghp_{BODY} hf_{BODY}"
    assert list(find_secrets(text)) == [(6, 50, "GitHub token"), (51, 94, "Hugging Face token")]


def test_clipping_never_leaves_half_a_secret():
    assert BODY[:6] not in scrub("x " * 15 + f"ghp_{BODY}" + " y" * 50_000, 100)


def test_an_argument_is_a_secret_by_its_name():
    described = describe({"env": {"password": "sesame"}, "user": "app"})
    assert json.loads(described) == {"env": {"password": "[redacted]"}, "user": "app"}


@pytest.mark.parametrize(
    ("output", "stored"),
    [
        (
            f"BOOKS_TOKEN={BODY}\0BOOKS_URL=http://localhost/books\0",
            "BOOKS_TOKEN=[redacted] BOOKS_URL=http://localhost/books",
        ),
        (f"TERM=xterm\0ANY=ghp_{BODY}\0HOME=/root", "TERM=xterm ANY=[redacted] HOME=/root"),
        ("db\0--password\0opensesame\0--yes", "db --password[redacted] --yes"),
        (f"ghp_{BODY[:9]}\x1b[01;31m\x1b[K{BODY[9:]}\x1b[m ok", "[redacted] ok"),
        (f"\x1b[1mBOOKS_TOKEN\x1b(B\x1b[m=\x1b[32m{BODY}\x1b[0m", "BOOKS_TOKEN=[redacted]"),
        (f"bad\x1b[31mghp_{BODY}", "bad[redacted]"),
        ("\0".join(f"bad ghp_{BODY}"), "bad [redacted]"),
    ],
)
def test_nuls_and_escape_codes_hide_no_secret(output, stored):
    assert scrub(output, 500) == stored
    assert BODY[-9:] not in redact(output)


def test_an_item_in_a_list_of_arguments_is_a_secret_by_the_option_before_it():
    described = describe({"args": ["--token", "opensesame", "--user", "app"]})
    assert json.loads(described) == {"args": ["--token", "[redacted]", "--user", "app"]}


def test_a_value_that_is_full_of_names_is_read_once():
    assert redact("A_TOKEN=1" * 50_000) == "A_TOKEN=[redacted]"
