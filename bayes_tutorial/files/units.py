"""Units and currencies, as cells and headers state them."""

import re
import unicodedata

# Each group is one unit. Any of its words may also end in s.
_SYNONYMS = """
    mm millimeter millimetre 毫米; cm centimeter centimetre 厘米 公分; m meter metre 米 公尺;
    km kilometer kilometre 千米 公里; in inch inches 英寸; ft foot feet 英尺; 尺; 寸; m2 平方米;
    mg milligram 毫克; g gram 克; kg kilo kilogram 公斤 千克; jin catty 斤 市斤; lb pound 磅;
    oz ounce 盎司; stone; tonne 吨; ml 毫升; l liter litre 升; ms millisecond 毫秒; s sec second 秒;
    minute 分钟; h hr hour 小时; 天; month 个月; year yr 岁 周岁; °c celsius 摄氏度;
    °f fahrenheit 华氏度; 度; % percent; mmhg 毫米汞柱; bpm 次/分; 分; 次; 码 eu; uk; us; k; 万;
    $ us$ usd dollar 美元; € eur euro 欧元; £ gbp 英镑; ¥ rmb cny yuan 元 人民币; 千元; 万元;
    jpy yen 日元; hk$ hkd 港元 港币; zł pln; kpa 千帕; kcal 千卡 大卡; point; 个
"""
_STANDARD = {word: group.split()[0] for group in _SYNONYMS.split(";") for word in group.split()}

UNIT = f"(?i:(?:{'|'.join(map(re.escape, _STANDARD))})s?)"
_CURRENCIES = "usd|eur|gbp|rmb|cny|jpy|chf|aud|cad|hkd|inr|rs|kr"
BEFORE_A_NUMBER = rf"[A-Z]{{0,2}}[$€£¥₹₩₽]|(?i:{_CURRENCIES}|eu|uk|us|size)"
# Other units count too, but not what may be a slip or a name: 17O, 2nd, 3班.
AFTER_A_NUMBER = (
    rf"{UNIT}|(?!st|nd|rd|th|[oOlI]+$)[a-zA-Zμ°]{{2,4}}[23]?|[^\W\d]{{1,4}}/\w{{1,4}}"
    r"|(?:(?<=\.\d)|(?<=\.\d\d)|(?<= ))[^\W\d]|[°₹₩₽]"
)
_IN_BRACKETS = rf"\s*[(\[【](?:单位:|in )?\s*({UNIT}|\w+/\w+)\s*[)\]】]"
_AT_THE_END = rf"(?:[,/_ ]+(?:in )?|(?<=[\u4e00-\u9fff])(?=[a-zA-Z]))({UNIT})"
_NAME_WITH_UNIT = re.compile(f"(.+?)(?:{_IN_BRACKETS}|{_AT_THE_END})")


def name_and_unit(header: str) -> tuple[str, str]:
    """A column's name, and the unit that it states, if any.

    >>> name_and_unit("体重（公斤）"), name_and_unit("height_cm"), name_and_unit("height (father)")
    (('体重', '公斤'), ('height', 'cm'), ('height (father)', ''))
    """
    found = _NAME_WITH_UNIT.fullmatch(unicodedata.normalize("NFKC", header))
    return (found[1], found[2] or found[3]) if found else (header, "")


def standard(unit: str) -> str:
    """The form in which units are compared.

    >>> standard("KG"), standard("千克"), standard("pounds")
    ('kg', 'kg', 'lb')
    """
    word = unicodedata.normalize("NFKC", unit).casefold()
    return _STANDARD.get(word) or _STANDARD.get(stem := word.removesuffix("s"), stem)
