"""What is said of a deal of Preference at an English, a Russian or an Italian table."""

from collections.abc import Iterator

from tallyhand.records.lines.words import QUOTES, Finder, Vocabulary, Word, Words, cards_at, digits_at, plain
from tallyhand.records.preference.words import DECK, contract_named
from tallyhand.records.spelling import keyword
from tallyhand.records.terms import words_for

_LEVELS = {
    6: "шести шестерная шестерную шестерик шестёрка шестёрку шестерной простая простую",
    7: "семи семерная семерную семерик семёрка семёрку семерной",
    8: "восьми восьмерная восьмерную восьмерик восьмёрка восьмёрку восьмерной",
    9: "девяти девятерная девятерную девятерик девятка девятку девятерной",
    10: "десяти десятерная десятерную десятерик десятка десятку десятерной тотус",
}
_FEWER = "одной одного лапы|двух|трёх|четырёх|пяти|шести|семи|восьми|девяти|десяти"
_BLIND = "втёмную в-тёмную тёмная темно"
"""Said of a bid, and also of a whist with closed cards."""

KNOWN = Vocabulary(
    {f"level/{level}": words for level, words in _LEVELS.items()}
    | {f"fewer/{number}": words for number, words in enumerate(_FEWER.split("|"), 1)}
    | {
        "strain/S": "s ♠ ♤ spade spades п пик пика пики пику пиках пике пикей пиковая пиковую пиковых первых picche",
        "strain/C": "c ♣ ♧ club clubs т к тр треф трефа трефы трефу трефах трефе трефей трефовая трефовую трефовых "
        "крести крестей крестях крест вторых fiori bastoni",
        "strain/D": "d ♦ ♢ diamond diamonds б буб бубен бубна бубны бубну бубнах бубне буби бубей бубях бубновая "
        "бубновую бубновых бубн третьих quadri denari ori",
        "strain/H": "h ♥ ♡ heart hearts ч чер черв черва червы черву черви червей червах червях черве червовая "
        "червовую червовых червонная четвёртых cuori coppe",
        "strain/NT": "nt n notrump notrumps no-trump no-trumps бк б-/-к б-.-к б-к без без-козыря без-козырей "
        "безкозыря бескозыря бескозырка бескозырку бескозырная бескозырную бескозырных sa senza senza-atout "
        "senz-atout",
        "special/misere": "misere mizer misery мизер мизере мизера мизером мизерок миз miseria",
        "special/all-pass": "all-pass allpass all-passed all-passes passed-out everyone-passed everybody-passed "
        "everyone-passes rasp raspas raspasy расп распас распасах распасовке распасы распаса распасовка распасовку "
        "распасовки все-пас все-спасовали tutti-passano passo-generale",
        "stalingrad": "stalingrad сталинград",
        "at": "at in on на",
        "ordinal": "я ая ю ую ой",
        "number/10": "все-десять все-10 all-ten",
        "contract": "contract game игра игру контракт заказ contratto",
        "in": "in of on в на a di",
        "declarer": "declarer dichiarante играющий играющая разыгрывающий",
        "declares": "plays played play playing bids bid declares declared called calls made makes играет играл играла "
        "заказал заказала заказывает объявил объявила объявляет разыграл разыграла купил купила сыграл сыграла gioca "
        "ha-giocato dichiara",
        "by": "by у di da",
        "so_many": "by на в di",
        "not": "нет не-стал не-стала no",
        "took": "took takes take taken got gets won wins made makes has had with for взял взяла взяли берут берёт "
        "взято набрал набрала забрал забрала получил получила съел съела схватил схватила словил словила хапнул "
        "хапнула огрёб огребла отдали дали сделал сделала сыграл сыграла с на prende preso ha-preso fa ha-fatto con",
        "gave": "lost loses dropped gave gave-away отдал отдала отдаёт отдали проиграл проиграла",
        "tricks": "tricks trick взятка взятки взяток взятку взяткой взятками вз presa prese",
        "made/0": "= made makes made-it makes-it made-exactly exactly just-made своя свою своя-игра сыграл сыграла "
        "сыгран сыграна сыграно сделал сделала выполнил выполнила ровно впритык fatto fatta mantenuto",
        "at_least": "made makes made-it makes-it сыграл сыграла сыгран сыграна сыграно сделал сделала выполнил "
        "выполнила",
        "due/0": "свои своё",
        "clean/0": "clean no-tricks no-trick чистый чисто чистая чист чиста без-взяток чистенький не-поймали не-пойман "
        "не-поймался не-поймалась не-ловится не-ловленный not-caught pulito senza-prese nessuna-presa",
        "caught": "caught got-caught поймали пойман поймана поймался поймалась паровоз ловленный всучили впихнули "
        "навесили насовали накидали засунули",
        "failed": "went goes is was failed fails сел села подсел подсела упал упала ушёл ушла остался осталась "
        "посадили посажен посажена залетел залетела обремизился обремизилась не-сыграл не-сыграла не-сыграна ремиз "
        "недобор",
        "fell": "сел села подсел подсела посадили залетел залетела упал упала failed fails",
        "without": "без senza",
        "down": "down set lost minus off under undertrick undertricks минус ремиз недобор sotto meno",
        "short": "short недобрал недобрала недовзял недовзяла не-добрал не-добрала не-хватило меньше недобор",
        "over": "over plus overtrick overtricks плюс перебор перебором перебрал перебрала лишняя лишние лишнюю лишних "
        "лишней сверху больше sopra più piu",
        "one_over/1": "overtrick лишняя лишнюю лишней",
        "minus": "minus минус meno",
        "answer/whist": "whist whists whisted whisting vist вист висты вистует вистуют вистовал вистовала вистовали "
        "завистовал завистовала завистовали вистанул вистанула вистующий вистующая вистующие вистуя вистом висте "
        "на-висте повистовал повистовала вернул вернула вернул-вист вернула-вист vista whista",
        "answer/pass": "pass passes passed pas пас пасс пасует пасуют пасовал пасовала пасовали спасовал спасовала "
        "спасовали пасанул пасанула не-вистует не-вистовал не-вистовала без-виста no-whist did-not-whist didnt-whist "
        "passo passa passano",
        "answer/half-whist": "half half-whist half-whists half-whisted halfwhist полвиста пол-виста полувист полвист "
        "пол пв за-свои за-полвиста за-пол-виста на-полвиста ушёл-за-свои ушла-за-свои уходит-за-свои "
        "ушёл-за-полвиста ушла-за-полвиста уходит-за-полвиста mezzo mezzo-whist",
        "against": "against vs versus против contro",
        "whisters": "whisters whister defenders defence defense вистующие висты",
        "both": "both оба обе вдвоём два-виста entrambi entrambe tutti-e-due",
        "nobody": "none nobody no-one neither no-whist no-whists unwhisted all-pass all-passed two-passes никто "
        "никто-не passano-tutti tutti-passano на-пасах при-пасах на-двух-пасах не-вистовали без-виста без-вистов "
        "все-пас все-спасовали два-паса nessuno",
        "alone": "alone only только один одна solo da-solo da-sola",
        "each": "each по a-testa",
        "others": "the-rest rest остальные остальное остаток il-resto",
        "manner/open": "open openly светлая всветлую в-светлую светло лёжа открыто в-открытую воткрытую aperto",
        "manner/closed": f"closed стоя закрыто в-закрытую взакрытую chiuso {_BLIND}",
        "flag/blind": f"blind al-buio {_BLIND}",
        "flag/no-talon": "no-talon without-talon without-the-talon без-прикупа бп",
        "flag/talon-refused": "talon-refused отказ отказ-от-прикупа",
        "flag/invited": "invited приглашён приглашена пригласил пригласила",
        "flag/all-to-pool": "all-to-pool в-пулю всё-в-пулю",
        "flag/conceded": "conceded concede concedes gave-up gives-up сдался сдалась сдаётся сдаюсь без-розыгрыша "
        "si-arrende",
        "flag/no-discard": "no-discard без-сноса",
        "flag/last-lap": "last-lap последний-круг",
        "truth/true": "true",
        "truth/false": "false",
        "role/dealer": "dealer dealt-by сдавал сдавала сдаёт сдающий сдал сдала раздавал раздавала mazziere",
        "talon_hand": "dealer talon сдающий сдающему сдающего сдатчик прикуп прикупе mazziere monte",
        "because": "for за per",
        "everyone": "everyone всем каждому",
        "role/revoke": "revoke ренонс",
        "role/leader": "leader",
        "deed/dealer": "dealt deals сдавал сдавала сдаёт раздавал раздавала",
        "deed/revoke": "revoked revokes ренонс фальшренонс",
        "list/blind-pass": "blind-pass пас-втёмную",
        "list/table-talk": "table-talk подсказка",
        "count/talon-tricks": "talon-tricks",
        "count/misdeals": "misdeals пересдачи пересдач пересдача",
        "pair/talon": "talon прикуп в-прикупе",
        "pair/discard": "discard снос",
        "auction": "auction торговля",
        "hands": "hands",
        "plays": "plays",
        "penalties": "penalties",
        "column/hill": "hill mountain to-hill to-the-hill on-the-hill гора гору горе в-гору на-гору в-горку горка",
        "column/pool": "pool to-pool to-the-pool in-the-pool пуля пулю в-пулю",
        "column/penalties": "penalty fine fined штраф штрафа penalità",
        "off/hill": "off-the-hill off-hill с-горы из-горы",
        "off/pool": "off-the-pool из-пули с-пули",
        "writes": "writes gets add write put добавить плюс пишем пишет записать запиши записал записала получает",
        "writes_off": "списать списал списала списывает снять снял сняла",
        "all/10": "all everything все",
        "points": "point points очко очка очков punti punto",
        "to": "to for для a per",
        "whists": "whists висты вистов виста",
        "on": "on against на против contro su",
        "joins": "joins join joined sits-down sat-down садится сел села пришёл пришла приходит подсел подсела входит "
        "вошёл вошла присоединился присоединилась entra arriva",
        "leaves": "leaves leave left уходит ушёл ушла вышел вышла выходит встал встала esce",
        "replaces": "replaces replaced instead-of вместо заменил заменила заменяет сменил сменила al-posto-di",
    }
)
_CALLS = words_for("pass", "here", "blind", "no-talon")


def _calls(words: Words, place: int) -> Iterator[Word]:
    after = end = place
    while after < words.end:
        text = words.word(None, after, following := words.spaced(after)).text
        if after in words.commas:
            after += 1
        elif keyword(text) in _CALLS or ((bid := contract_named(text)) and bid.strain is not None):
            after = end = following
        else:
            break
    if end > place:
        yield words.word(None, place, end)


def _newcomer(words: Words, place: int) -> Iterator[Word]:
    """The words of one name all have capitals, or none has."""
    text, after = words.text(place), words.spaced(place)
    if text[0] in QUOTES:
        yield words.word(text[1:-1], place, place + 1)
    elif text.isalnum() and (not words.is_keyword(place) or words.means(place - 1, "joins")):
        while (more := words.text(after)).isalnum() and not words.is_keyword(after) and more not in words.names:
            if more.islower() != text.islower() and len(more) > 3:
                break
            after = words.spaced(after)
        yield words.word(None, place, after)


def _one(words: Words, place: int) -> Iterator[Word]:
    """`по одной` is a count, but `без одной` is never no-trumps with one trick."""
    if plain(words.text(place)) == "одной" and plain(words.text(place - 1)) != "без":
        yield words.word("1", place, place + 1)


def _cyrillic_clubs(words: Words, place: int) -> Iterator[Word]:
    if plain(words.text(place)) == "с" and words.is_joined(place):
        yield words.word("C", place, place + 1)


def _with(words: Words, place: int) -> Iterator[Word]:
    """`Лена с Сашей` are two."""
    if plain(words.text(place)) == "с" and words.text(place + 1).lower().endswith(("ом", "ем", "ой", "ей")):
        yield words.word("and", place, place + 1)


def _contract_ahead(words: Words, place: int) -> Iterator[Word]:
    """For a line that tells the result first, as in `без двух на семи червях`. It takes up no word."""
    for later in range(1, words.end * (place == 0)):
        found = [each.value for each in words.at(later, "all-pass")]
        if words.means(later - 1, "at"):
            found += [each.value for each in words.at(later, "special")]
            for level in words.at(later, "level"):
                found += [level.value, *(level.value + each.value for each in words.at(level.after, "strain"))]
        yield from (Word(each, "", words.tokens[later].start, place) for each in found)


FINDERS: dict[str, Finder] = {
    "ahead": _contract_ahead,
    "and": _with,
    "strain": _cyrillic_clubs,
    "number": lambda words, place: [*digits_at(words, place), *_one(words, place)],
    "cards": lambda words, place: cards_at(words, place, DECK.style_of),
    "two_cards": lambda words, place: cards_at(words, place, DECK.style_of, most=2),
    "calls": _calls,
    "newcomer": _newcomer,
    "level": lambda words, place: [each for each in words.at(place, "number") if 6 <= int(each.value) <= 10],
}
