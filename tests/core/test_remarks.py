import pytest

from approval_bot.core.talk.remarks import Remark, read

ORDERS = """Always use pnpm, never npm
use uv
Don't push to main.
When you deploy, run the tests first
Do the tests first
Where possible, use the standard library
Invoices go out as PDF
ok, from now on always answer in French
I want commit messages in English
Never end a reply with "anything else?"
Good commit messages say why
Usa siempre pnpm, nunca npm
Schreibe Commits auf Englisch
Не трогай ветку main
总是用 pnpm，不要用 npm
提交前先跑测试
コミットの前にテストを実行して
커밋 전에 테스트를 실행해
استخدم pnpm دائما
हमेशा pnpm का उपयोग करें
ใช้ pnpm เสมอ
Käytä aina pnpm:ää"""
QUESTIONS = """what is waiting?
how do I add an agent
When is the digest
do you read my code
Should we use pnpm? 🤔
¿qué hay pendiente
что сейчас ждёт
这个怎么用？
现在有待审的吗
これは何ですか
ماذا ينتظر؟
Τι περιμένει;"""
CHATTER = """hi
ok
👍
...
thanks a lot!
good morning
never mind
looks good
approve k7m2xqa
I'm off to lunch
that was fast
lol you are funny
https://example.org/a?b
muchas gracias
спасибо большое
谢谢你
好的，收到
ありがとうございます
감사합니다
kiitos"""


@pytest.mark.parametrize("text", ORDERS.splitlines())
def test_an_order_is_read_in_any_language(text):
    assert read(text) is Remark.ORDER


@pytest.mark.parametrize("text", QUESTIONS.splitlines())
def test_a_question_is_known_with_or_without_its_mark(text):
    assert read(text) is Remark.QUESTION


@pytest.mark.parametrize("text", CHATTER.splitlines())
def test_chatter_is_no_order(text):
    assert read(text) in (Remark.SMALL_TALK, Remark.STATEMENT)
