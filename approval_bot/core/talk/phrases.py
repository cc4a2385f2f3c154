"""The words that tell small talk and questions from an order, in widely typed languages.

An order needs none of them, so a language that is missing here can still teach.
"""

from approval_bot.core.review.vocabulary import word_set

OPENERS = word_set(
    """hi hello hey hiya yo thanks thank thx ty cheers lol lmao haha hahaha hmm wow oops sorry bye
    goodbye ok okay lgtm yes yeah yep nope nice cool awesome
    hola gracias vale sí olá oi obrigado obrigada valeu bonjour salut merci oui hallo danke ja ciao
    grazie bedankt cześć dzięki dziękuję merhaba selam teşekkürler teşekkür tamam halo terima
    привет здравствуй здравствуйте спасибо ок окей ладно ага да привіт дякую
    مرحبا شكرا شكراً السلام سلام ممنون שלום תודה नमस्ते धन्यवाद शुक्रिया γεια ευχαριστώ chào cảm
    안녕 안녕하세요 고마워 고마워요 고맙습니다 감사합니다 네"""
)
"""A message that starts with one is small talk, unless it goes on to give an order."""

SMALL_TALK = OPENERS | word_set(
    """good great fine perfect excellent well done job work works worked working morning afternoon
    evening night looks look sounds seems right sure no not now yet later mind nevermind
    a an the it its that thats this is was to me you your very so much lot lots there all and for of
    got see go ahead do please test testing just message ping bot again what up sup back soon
    apply ship approve approved accept reject rejected cancel undo stop start help status pending
    show list digest review next them everything one problem worries way man mate happy many
    merry christmas new year brb have day
    buenos buenas días dias tardes noches muchas muy bien buen trabajo perfecto genial de acuerdo
    se ve bom boa dia tarde noite muito tudo bem ótimo bonne bon nuit journée très beaucoup parfait
    ça va daccord guten gute morgen tag abend nacht vielen dank sehr gut alles klar super sieht aus
    buongiorno buona sera notte mille bene dzień dobry günaydın ederim iyi kasih selamat pagi
    доброе добрый спокойной утро день вечер ночи большое хорошо отлично понял поняла понятно
    выглядит нет пока всё все работает как дела добрий доброго ранку
    صباح مساء الخير جزيلا عليكم בוקר טוב רבה बहुत ठीक है xin ơn bạn 좋아요 좋은 아침 정말"""
)
"""A message of nothing else is small talk."""

UNSPACED_SMALL_TALK = word_set(
    """你好 您好 谢谢 謝謝 多谢 非常 感谢 好的 早上好 晚上好 晚安 再见 收到 明白 知道了 辛苦了
    看起来 不错 很好 太好了 没问题 可以 哈 你 了 啊 呀
    こんにちは こんばんは おはよう おやすみ なさい ありがとう ございます ございました どうも 了解
    です でした いいね いい はい お疲れ様 おつかれさま よろしく お願いします わかりました ね
    สวัสดี ขอบคุณ มาก ครับ ค่ะ โอเค"""
)

SUBJECTS = word_set(
    """i im ive ill id it its that thats this these those there theres the youre he she they today
    yesterday tomorrow just looks sounds seems nothing something
    я это сегодня estoy hoy eso esto je jai cest ich heute"""
)
"""A sentence that starts with one tells us something, unless it goes on to give an order."""

ORDERING = word_set(
    """always never must mustnt should shouldnt dont use prefer avoid only instead before after
    unless whenever every want remember keep run ask write
    siempre nunca usa uses debe sempre toujours jamais utilise immer nie niemals benutze verwende
    mai zawsze nigdy всегда никогда используй нельзя должен хочу только завжди ніколи 항상 절대"""
)

ASKING = word_set(
    """what whats why how hows who whos whose where wheres which is are was were did does can could
    would will anything anyone
    qué cómo cuál cuándo dónde quién pourquoi combien estce warum wieso perché dlaczego czy
    что почему зачем сколько кто где какой какие чому скільки لماذا كيف هل ماذا למה क्या 왜"""
)
"""These open a question even when its mark is left off."""

ASKED_ABOUT = {
    "when": word_set("is are was were did does do will can"),
    "do": word_set("i you we they"),
    "should": word_set("i we"),
    "have": word_set("i you we"),
    "has": word_set("it anything anyone"),
    "any": word_set("news updates"),
}
"""A question only with one of these next: "When is…", but not "When you deploy, …"."""

QUESTION_ENDINGS = ("吗", "嗎", "呢", "ですか", "ますか", "까", "나요", "ไหม")
