"""The words of the notation and of the prompts in Russian and Italian. They are read whatever language is shown.

A catalogue's "term" says how each is shown, and must be one of the spellings here. A word may stand for two terms only
if no place takes both.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, zip_longest

from tallyhand.records.spelling import keyword
from tallyhand.rules.wording import Term, joined

SPELLINGS = {
    # Games and rules
    "preference": "преферанс preferans",
    "scopone": "скопоне",
    "classic": "классика klassika classica",
    "sochi": "сочинка сочи sochinka",
    "leningrad": "ленинградка ленинград питер leningradka piter leningrado",
    "rostov": "ростов",
    "greedy": "жлобский жлоб avido",
    "normal": "обычный normale",
    "gentleman": "джентльменский-1971 gentiluomo",
    "predator": "хищный predatore",
    "modern-gentleman": "джентльменский джентельменский джентльмен gentiluomo-moderno",
    "checked": "проверяется проверка verificato",
    "whisted": "вистуется whistato",
    "convention": "конвенция convenzione",
    "yes": "да sì",
    "no": "нет",
    # Calls and moves
    "pass": "пас passo",
    "here": "здесь qui",
    "misere": "мизер misère misére mizer",
    "all-pass": "распасы распасовка raspasy tutti-passano",
    "blind": "втёмную в-тёмную buio al-buio",
    "no-talon": "без-прикупа senza-monte",
    "whist": "вист",
    "half-whist": "полвиста half mezzo-whist mezzo",
    "half": "полвиста mezzo",
    "look": "смотрю смотреть guardo",
    "take": "беру взять prendo",
    "leave": "не-беру оставить lascio",
    "open": "всветлую scoperte",
    "closed": "стоя закрытая в-закрытую coperte",
    "invite": "приглашаю invito",
    "all-to-pool": "всё-в-пулю tutto-in-pulka",
    "concede": "сдаюсь cedo",
    "claim": "заявляю мои все-мои остальные-мои reclamo",
    "accept": "принимаю принять согласен согласна да yes accetto sì",
    "decline": "отказываюсь отказ нет no rifiuto",
    # The keys of a line
    "declarer": "играющий dichiarante",
    "dealer": "сдаёт сдавал сдавала mazziere",
    "both": "оба обе entrambi",
    "none": "никто nessuno",
    "tricks": "взятки prese",
    "hill": "гора penalità montagna",
    "pool": "пуля pulka",
    "whists": "висты punti-whist",
    "joins": "садится entra",
    "leaves": "уходит esce",
    "talon": "прикуп monte",
    "discard": "снос scarto",
    "auction": "торговля licita",
    "hands": "руки mani",
    "plays": "ходы giocate",
    "conceded": "сдаюсь cedo",
    "invited": "приглашаю invito",
    "talon-refused": "не-беру lascio",
    "talon-tricks": "взятки-прикупа prese-del-monte",
    "blind-pass": "пас-втёмную passo-al-buio",
    "no-discard": "без-сноса senza-scarto",
    "table-talk": "подсказка suggerimento",
    "revoke": "фальшренонс ренонс renonce",
    "misdeals": "пересдачи errori-di-mazzo",
    "penalties": "штраф penalità",
    "note": "заметка nota",
    "cards": "карты carte",
    "diamonds": "бубны denari",
    "settebello": "сеттебелло",
    "primiera": "примьера",
    "napola": "напола napoli",
    "rebello": "ребелло",
    "sweeps": "скопы scope",
    "points": "очки punti",
    "pile": "стопка mazzetto",
    "piles": "стопки mazzetti",
    "adjust": "поправка rettifica",
    "tie": "ничья поровну pari",
    # Commands
    "undo": "отмена отменить annulla",
    "fix": "исправить исправь correggi",
    "insert": "вставить вставь inserisci",
    "remove": "delete убрать удалить togli elimina",
    "rename": "переименовать имя rinomina",
    "set": "rule rules правило правила regola regole",
    "target": "до traguardo",
    "stake": "ставка posta",
    "currency": "валюта valuta",
    "rounding": "округление округлять arrotondamento",
    "sheet": "лист пулька foglio",
    "settle": "роспись расписать расчёт итог conti",
    "compare": "сравнить confronta",
    "help": "? помощь справка aiuto",
    "quit": "exit выход esci",
    "hint": "совет consiglio",
    "auto": "авто",
    "last": "последняя ultima",
    "last-lap": "последний-круг ultimo-giro",
    # The seats of a match that names no players
    "South": "юг sud",
    "East": "восток est",
    "North": "север nord",
    "West": "запад ovest",
}
_UNMARKED = str.maketrans("ёàèéì", "еaeei")


def vocabulary(spellings: Mapping[str, str]) -> dict[str, str]:
    """From each of the spellings, which spaces divide, to what it stands for. `ё` and accents may be left out."""
    words = {word: meant for meant, others in spellings.items() for word in others.split()}
    return words | {word.translate(_UNMARKED): meant for word, meant in words.items()}


def other_words(terms: Iterable[str]) -> dict[str, str]:
    return vocabulary({term: SPELLINGS.get(term, "") for term in terms})


def words_for(*terms: str) -> dict[str, str]:
    """The English ones too. The keys are as `keyword` makes them."""
    return {keyword(term): term for term in terms} | other_words(terms)


def pattern_of(term: str) -> str:
    return "|".join(r"[\s_-]".join(map(re.escape, word.split("-"))) for word in words_for(term))


def other_names(name: str) -> list[str]:
    """Of a seat. A player who is called `North` has no other."""
    return list(other_words([name])) if isinstance(name, Term) else []


def in_notation(pattern: str, *values: str) -> str:
    """Terms with names or figures among them, as in `in_notation("hill {} +4", name)`."""
    return joined("", chain(*zip_longest(map(Term, pattern.split("{}")), values, fillvalue="")))
