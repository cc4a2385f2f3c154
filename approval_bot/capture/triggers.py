"""The words that feedback is made of: lower case, with no apostrophes and `е` for `ё`.

Entries are separated by commas. Plain strings load faster than any pattern would compile.
"""


def _table(entries: str) -> frozenset[str]:
    return frozenset(map(str.strip, entries.split(",")))


# Verdicts count only in a clause that holds nothing else but filler: "create a class" and "stop
# the server" are requests. A negation turns them round.
GOOD = _table("""
    good, great, nice, perfect, perfectly, excellent, awesome, amazing, brilliant, fantastic,
    wonderful, beautiful, beautifully, lovely, superb, cool, neat, sweet, helpful, useful, better,
    correct, exactly, lgtm, bravo, kudos, impressive, works, worked, working, love, loved,
    круто, крутой, класс, классно, топ, огонь, супер, отлично, отличная, отличный, зашло, четко,
    офигенно, шикарно, прекрасно, идеально, хорошо, хорошая, молодец, красава, красавчик, кайф,
    здорово, збс, бомба, пушка, годно, норм, умница, великолепно, замечательно, правильно, верно,
    работает, заработало, сработало, помогло, нравится, лучше, красиво, респект, пойдет, мощно,
    имба, заебись, ахуенно, охуенно, гуд, лайк, волшебно, неплохо, лучший, lifesaver,
    cheers, solid, terrific, outstanding, genius, legend, flawless, восхитительно, балдеж,
    perfecto, genial, excelente, perfeito, ótimo, parfait, perfekt, perfetto, funciona
""")
BAD = _table("""
    bad, wrong, incorrect, broken, terrible, awful, horrible, useless, garbage, rubbish, nonsense,
    worse, ugly, sucks, wtf, ugh, crap, disappointing, unacceptable,
    плохо, фигня, херня, хрень, ерунда, чушь, бред, ужас, ужасно, отстой, криво, косяк, говно,
    неправильно, неверно, хуже, мимо, лажа, тупишь, туфта, сломалось, сломано, дичь, кошмар,
    фигово, сломал, некрасиво, непонятно, бесполезно, stupid, dumb, sloppy, confusing, mess,
    mal, incorrecto, equivocado, errado, incorreto, faux, falsch, sbagliato
""")
HALT = _table("""
    stop, undo, revert, rollback, fix, стоп, хватит, верни, откати, отмени, исправь, убери,
    заново, опять
""")
AGAIN = _table("again, retry, repeat, повтори, снова")
# Plain words that are a verdict only when negated: "not right", "не то".
EXPECTED = _table("right, work, help, like, true, ok, okay, quite, то, так, очень, подходит")
NEGATIONS = _table("""
    not, isnt, wasnt, arent, doesnt, didnt, dont, wont, nothing, far, hardly, не, ничего,
    não, pas, nicht
""")
FILLER = _table("""
    that, thats, this, it, its, these, those, is, was, are, looks, look, looking, seems, a, an,
    the, so, very, really, just, all, much, pretty, totally, completely, absolutely, super, still,
    job, one, stuff, answer, result, idea, catch, find, i, you, youre, me, to, with, from, at, now,
    does, did, do, too, oh, wow, hey, yes, yeah, yep, well, hmm, please, pls, and, way, even, there,
    here, everything, last, change, changes, try, finally, man, mate, wait, indeed, for,
    это, все, вот, ну, да, просто, прям, прямо, вообще, совсем, полная, полный, какая, какой, же,
    реально, работа, результат, ответ, получилось, вышло, сделал, сделано, выглядит, теперь, уже,
    ты, мне, тут, и, а, о, ого, давай, пожалуйста, стало, гораздо, намного, что, за, как, было,
    обратно, назад, равно, еще, попробуй, сделай, какая-то, actually, honestly, could, can,
    kind, kinda, of, bit, lot, больше, сейчас, чуть, большое, огромное, тебе, many,
    eso, esto, está, esta, es, muy, isso, é, cest, ça, ce, nest, das, ist, è, questo
""")
REFUSALS = _table(
    """
    no, nope, nah, noo, nooo, нет, неа, não, non, nein,
    不, 不是, 不行, いや, いいえ, 아니, 아니요, 아니야, 아뇨
"""
)

# Phrases count wherever they stand, unless a negation or a condition comes before them.
COMPLAINTS = _table("""
    thats wrong, that is wrong, this is wrong, its wrong, youre wrong, you are wrong, got it wrong,
    thats incorrect, this is incorrect, thats not, that is not what, not what i, not what we,
    doesnt work, does not work, didnt work, did not work, not working, isnt working, didnt help,
    still broken, still failing, still fails, still wrong, still not, still doesnt, still no,
    still seeing, still getting, still the same, i told you, i asked for, i asked you, i said,
    i meant, i didnt ask, i never asked, i didnt say, i dont like, i didnt want, you forgot,
    you missed, you broke, you deleted, you ignored, you misunderstood, you messed, you overwrote,
    you didnt, you did not, you havent, you shouldnt, you should have, you should not, you keep,
    you were supposed, why did you, why would you, why are you, why didnt you, start over,
    how many times do i, makes no sense, doesnt make sense, doesnt look right, from now on,
    переделай, переделайте, переделать надо, не работает, не сработало, не помогло, я просил,
    я просила, я же просил, я же просила, я же говорил, я же говорила, я же сказал, я сказал,
    я же сказала, я не просил, я не просила, имел в виду, имела в виду, ты забыл, ты сломал,
    ты удалил, ты ошибся, ты перепутал, ты пропустил, ты не понял, ты опять, зачем ты, почему ты,
    не тот, не та, не те, не туда, не нравится, сколько раз говорить, верни как было, это не то,
    так не пойдет, ничего не изменилось, все сломал, та же ошибка, в следующий раз,
    is wrong, are wrong, was wrong, looks wrong, is incorrect, are incorrect, is broken,
    its broken, the wrong, not quite what, not exactly what, имею в виду, я говорил про,
    фигня, хрень, херня, бред, чушь, неправильно, неверно, опять не, isnt what, wasnt what,
    it should be, that should be, it should have, supposed to be, put it back, change it back,
    roll it back, still crashes, still missing, still there, same error, no longer works,
    you changed, you removed, you skipped, you left out, you made up, you lied, you never,
    надо было, нужно было, должно быть, так не делай, все еще не, до сих пор не, ты не сделал,
    ты не учел, ты не добавил, ты потерял, ты выдумал, все перепутал, тут ошибка, здесь ошибка,
    у тебя ошибка, не сходится, не сходятся, кто тебя просил, who told you, dont add up,
    doesnt add up, you made a mistake, theres a mistake, didnt fix, nothing changed,
    that broke, this broke, made it worse, made things worse,
    i never said, i wanted it, you were meant, you used the old, you misread, you mixed up,
    you left the, you lost, you repeated, you invented, you promised, is off by,
    are off by, crashes now, fails now, breaks now, not the one, thats too, this is too, its too,
    стало хуже, ошибка осталась, та же проблема, не это просил, не это просила, ты же обещал,
    я хотел в, я хотела в, я хотел чтобы, не открывается, не запускается,
    не отображается, ты все сломал, ты не проверил, ты не прочитал, ты снова,
    no funciona, te dije, así no, no es eso, no está bien, não funciona, eu disse, ne marche pas,
    ne fonctionne pas, je tai dit, pas comme ça, funktioniert nicht, stimmt nicht, non funziona
""")
PRAISE = _table("""
    thanks, thank you, thx, well done, nicely done, good job, great job, nice job, good work,
    great work, nice work, good catch, nailed it, spot on, love it, like a charm, that fixed it,
    exactly what i, just what i, did the trick, much appreciated, looks good, looks great,
    спасибо, спс, благодарю, то что надо, то что нужно, так держать, в точку, самое то,
    that did it, that worked, that works, that helped, i like this, i like it, i love this,
    couldnt be better, appreciate it, works now, именно так, именно то, очень помог,
    gracias, obrigado, obrigada, merci, danke, grazie
""")
REASKS = _table("""
    try again, one more time, asking again, ask again, i repeat, already asked, you didnt answer,
    you havent answered, answer my question, still waiting, are you there, any update, any updates,
    повторяю, ты не ответил, я же спросил, я спрашивал, все еще жду, ты тут, попробуй еще,
    опять то же, спрашиваю еще, спрашиваю снова, i asked already, where is my answer
""")
# These praise whatever one word follows: "great summary".
COMPLIMENTS = _table("great, excellent, awesome, nice, отличный, отличная, шикарный, крутой")
# These count only as a whole clause.
LONE_REASKS = _table("еще раз, давай еще раз, ну и, ау, алло, ну что, once more, you there")
CONDITIONS = _table("""
    if, when, whether, unless, case, until, says, said, say, why, если, когда, ли, пишет, говорит,
    почему
""")
# These open a correction: "don't use npm", "wrong file".
OPENERS = _table("""
    dont, do not, never, always, wrong, same problem, same issue,
    redo, revert that, undo that, next time, too long,
    too verbose, too short, too much, too many, не надо, не нужно, не используй, не делай,
    не трогай, не пиши, никогда, всегда, хватит, перестань, слишком, не так, не то,
    not that, точнее, опять, снова не, too slow, too formal, too complicated, no need to,
    actually no, stop it, avoid using,
    no uses, no hagas, nunca, não use, nutilise pas, ne fais pas, benutze nie, non usare
""")
HARMLESS_OPENERS = _table("""
    dont worry, dont forget, dont know, dont hesitate, dont mind, dont think, dont understand,
    dont see, too many requests, опять же, не знаю, do not forget,
    no idea, no rush, no worries, no hurry, always happy, always nice, always good,
    всегда ли, всегда пожалуйста,
    never mind, no thanks, no thank, нет спасибо, no gracias, non merci, nein danke, não obrigado
""")
# "Still" complains only beside one of these: "it's still slow", but not "I still need milk".
UNMENDED = _table("""
    broken, failing, fails, wrong, slow, red, missing, crashing, crashes, empty, blank, shows,
    showing, looks, says, returns, throws, happens, happening, hangs, off, old, same, cant, wont,
    isnt, dont, arent, падает, висит, тормозит, ошибка, ругается, старый, старая, старые, пусто
""")
BUTS = _table("but, however, except, though, although, но, однако, только")

# These are matched against a clause's letters, with no regard for where its words end.
UNSPACED_OPENERS = tuple(
    _table("""
    不对, 不對, 错了, 錯了, 你错了, 你搞错, 不是这样, 不是這樣, 不要, 别用, 別用, 我说过, 我说的是,
    还是不行, 还是报错,
    違う, 違います, ちがう, そうじゃな, そうではな, 間違って, やめて, だめ, ダメ,
    틀렸, 그게아니, 잘못됐, 잘못했
""")
)
UNSPACED_ENDINGS = tuple(
    _table("""
    不对, 不對, 搞错了, 使わないで, しないで, ないでください, 間違っています, 쓰지마, 하지마,
    지마세요
""")
)
UNSPACED_PRAISE = tuple(
    _table("""
    谢谢, 謝謝, 很好, 完美, 太棒了, ありがとう, 完璧, 고마워, 감사합니다, 완벽
""")
)
UNSPACED_HARMLESS = tuple(_table("不要紧, 不要担心, 不对称, 对不对, 違うファイル, 完美主义"))

GOOD_EMOJI = "👍❤♥👏💯🙏🎉🥰😍🤩👌🙌💪🏆"
BAD_EMOJI = "👎🤦😤😡🤬😠💩🙄😒🤮"
# Beside other words these are decoration or a status mark.
LONE_GOOD_EMOJI = "🔥✅⭐🚀✨⚡"
LONE_BAD_EMOJI = "❌🚫⛔😞😕"
