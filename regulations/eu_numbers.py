"""Tells the same EU act by its kind and number, in whichever language they are written."""

import re

# The Union, the Communities and the older pillars, as each language shortens them.
_SERIES = re.compile(
    r"[(/](?:EU|UE|ES|EL|AE|ΕΕ|ЕС|EC|EG|CE|EF|EY|EK|EB|EÜ|WE|KE|EZ|ΕΚ|ЕО|EEC|EWG|CEE|EEG|EØF|ETY"
    r"|EGK|EEB|EEK|EMÜ|EHS|KEE|EEZ|EGS|ΕΟΚ|ЕИО|(?i:Euratom)|JHA|JI|JAI|GAI|JBZ|CFSP|GASP|PESC)\b"
)
_KINDS = {
    "regulation": "regulation|verordn|verorden|r[eè]g[uo]?l[ae]ment|regula|f[oö]rordning|asetus"
    "|määrus|rozporządz|na[řr][ií]\\w*en|uredba|rendelet|κανονισμ|регламент|rialachán",
    "directive": "d[iy]re[ckt]*t[iīy]|richtli|sm[eě]rnic|irányelv|οδηγ[ιί]α|директива|treoir",
    "decision": "deci[sz]|décis|decyzj|beschlu|entscheid|besl[ui]|beschikking|afgørelse|päätös"
    "|otsus|lēmum|sprendim|rozhodnut|odluka|sklep|odločba|határozat|απ[οό]φασ|решение|cinneadh"
    "|deċiż",
}


def is_same(one: str, other: str) -> bool:
    """Before 2015 a directive and a decision could share a number."""
    numbers = [re.search(r"\d+/\d+", each) for each in (one, other)]
    if not (numbers[0] and numbers[1] and _SERIES.search(one) and _SERIES.search(other)):
        return False
    kinds = {_kind(one), _kind(other)} - {""}
    return numbers[0][0] == numbers[1][0] and len(kinds) < 2


def _kind(identifier: str) -> str:
    return next((kind for kind, words in _KINDS.items() if re.search(words, identifier, re.I)), "")
