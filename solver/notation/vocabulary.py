"""The words of arithmetic, in the languages that players write. Any other word is prose."""

from solver.notation.cleaning import plain
from solver.operators import BUILT_IN, Operator


def _words(text: str) -> frozenset[str]:
    return frozenset(word.strip() for word in text.split(","))


def _meaning(table: dict[str, str]) -> dict[str, Operator]:
    return {word: BUILT_IN[name] for name, text in table.items() for word in _words(text)}


_OWN = {plain(text): each for each in BUILT_IN.values() for text in (each.name, each.symbol)}
del _OWN["!!"]  # two factorials, unless a puzzle has this operator

SIGNS = {text: each for text, each in _OWN.items() if not text.isalpha()} | _meaning(
    {"-": "-", "*": r"\times, \cdot, \ast", "/": r"\div", "^": "**, <sup>", "sqrt": r"\sqrt"}
)

# Operators wherever they touch a number.
OPERATOR_WORDS = {text: each for text, each in _OWN.items() if text.isalpha()} | _meaning(
    {
        "+": "plus, плюс, 加, 加上, たす, 足す, プラス, 더하기",
        "-": "minus, take away, минус, 减, 減, 减去, 減去, ひく, 引く, マイナス, 빼기",
        "*": """times, multiplied by, multiplié par, multiplicado por, умножить на,
            乘, 乘以, 乘上, かける, 掛ける, 곱하기""",
        "/": """div, divided by, geteilt durch, divisé par, dividido por, dividido entre,
            разделить на, делить на, 除以, わる, 割る, 나누기""",
        "^": "pow, to the power, to the power of",
        "square": "squared, al cuadrado, au carré, zum quadrat, в квадрате, 的平方, の二乗",
        "sqrt": "root, square root, square root of, 根号, 根號, ルート",
        "!": "factorial, 的阶乘, 的階乘, の階乗",
        "!!": "factorial2, double factorial",
        "neg": "negative, 负, 負",
    }
)

# Everyday words too, so they are operators only between two numbers.
JOINING_WORDS = _meaning(
    {
        "+": "más, mas, mais, più, artı, cộng, tambah",
        "-": "less, menos, moins, meno, weniger, min, eksi, trừ, kurang",
        "*": "of, mal, fois, por, per, vezes, veces, keer, razy, çarpı, nhân, kali",
        "/": "over, durch, entre, sur, diviso, przez, bölü, chia, bagi",
        "^": "hoch, puissance",
    }
)

# These carry on from the last result, as in "add 3". Elsewhere they are prose.
VERBS = _meaning(
    {
        "+": "add, adding, added, addiere, ajoute, ajouter, suma, sumar, прибавить, 相加, 足し",
        "-": """subtract, subtracting, subtracted, subtrahiere, soustrais, soustraire,
            restar, вычесть, 相减, 相減, 引い, 引き""",
        "*": """multiply, multiplying, multiplied, multiply by, multiply it by,
            multiply that by, multipliziere, multiplie, multiplica, умножить, 相乘, 掛け, かけて""",
        "/": """divide, dividing, divided, divide by, divide it by, divide that by, geteilt,
            teile, divise, dividir, разделить, 相除, 割っ, 割り""",
    }
)

# These change a value in a way that is not read, so an equation that one touches is refused.
UNREAD_WORDS = _words(
    """half, halve, halved, halves, double, doubled, twice, triple, tripled, thrice, quadruple,
    quadrupled, third of, quarter, fifth of, tenth of, cube, cubed, power, percent, per cent, mod,
    modulo, rounded, round up, round down, reciprocal, inverse, opposite of, negate, negated,
    absolute value, less than, more than, dozen, hundred, thousand, million, π,
    halb, halbe, hälfte, halbiert, doppelt, doppelte, verdoppelt, zweimal, quadrat, wurzel,
    moitié, demi, carré, racine, mitad, doble, cuadrado, raíz, metade, dobro, quadrado, raiz,
    metà, doppio, quadrato, radice, helft, dubbel, kwadraat, połowa, yarısı,
    половина, половину, пополам, дважды, вдвое, квадрат, корень,
    半, 倍, 除, 平方, 立方, 次方, 开方, 開方, 倒数, 倒數, 逆数,
    相反数, 分之, 分の一, 乗, 절반, 제곱, 두 배,
    نصف, ضعف, आधा, दोगुना"""
)
# These join such a word to the equation: "half of".
LINK_WORDS = _words("of, the, by, de, du, da, do, di, von, van, z, от, 的, 的一, の, 의")
# The same as the first, but only before a bracket.
UNREAD_FUNCTIONS = _words(
    """abs, cbrt, ceil, ceiling, cos, exp, floor, gamma, gcd, int, lcm, ln, log, max, min, round,
    sin, tan, trunc"""
)

# Prose that holds a word of arithmetic.
IDIOMS = _words(
    """double check, used twice, half an hour, half a minute, 半天, 半分钟, 半分鐘, 半小时, 半小時,
    加油, 加分, 参加, 參加, 除了, 除此, 排除, 削除, 加减乘除, 加減乘除, 加減乗除"""
)

# An equals sign, after an operation and before a number.
EQUALS_WORDS = _words(
    """is, equal, equals, is equal to, add up to, make, makes, give, gives, ist, gleich, ergibt,
    font, égale, es, igual a, равно, 等于, 等於, 得, 得到, 是, は, イコール, 는, 은"""
)

# These only lead to the next step.
NEXT_WORDS = _words("then, so, next, dann, puis, luego, 再, 然后, 然後, 次に")

# With a number, these head a step: "Step 2".
STEP_WORDS = _words("step, schritt, étape, paso, passo, stap, шаг, 步骤, 步驟, ステップ, 手順, 第")

COURT_CARDS = {"a": 1, "j": 11, "q": 12, "k": 13}
# From 1 up.
_COUNTING = """one two three four five six seven eight nine ten eleven twelve thirteen
    eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn
    un deux trois quatre cinq six sept huit neuf dix onze douze treize
    uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece
    um dois três quatro cinco seis sete oito nove dez onze doze treze
    uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici
    一 二 三 四 五 六 七 八 九 十"""
# Numbers, beside an operator.
NUMBER_WORDS = {
    **{word: value for row in _COUNTING.split("\n") for value, word in enumerate(row.split(), 1)},
    **{"zero": 0, "零": 0, "ace": 1, "jack": 11, "queen": 12, "king": 13},
    **COURT_CARDS,
}

# LaTeX that changes only the look.
LATEX_FONTS = _words(
    "text, textbf, textit, texttt, mathrm, mathbf, mathit, mathtt, mathsf, bm, boldsymbol"
)
LATEX_STYLES = LATEX_FONTS | _words(
    """left, right, big, bigl, bigr, bigg, biggl, biggr, boxed, fbox, underline, displaystyle,
    textstyle, large, quad, qquad, checkmark"""
)

# HTML that changes only the look. Any other tag, such as <answer>, parts the text like a new line.
INLINE_TAGS = _words("b, i, u, em, strong, code, span, mark, big, small")

# Operator words that may also be written as functions: pow(2, 3).
CALLS = _words("pow, square, factorial, factorial2")
