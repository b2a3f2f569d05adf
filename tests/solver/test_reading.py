"""Answers as people and language models write them. The cases are model-written."""

import pytest

from solver import Puzzle, check

HAND = "3 5 7 11"
ANSWER = "(11-5)*(7-3)"
STEPS = ("11-5=6", "7-3=4", "6*4=24")


def lines(text):
    """One case to a line, where ¶ is a line break, @@ the answer, and @1 to @3 its steps."""
    for number, step in enumerate(STEPS, 1):
        text = text.replace(f"@{number}", step)
    return [each.replace("@@", ANSWER).replace("¶", "\n") for each in text.strip().split("\n")]


WORDS = lines(r"""
The answer is: @@ = 24
Here's a solution: @@
Here's one - @@
Answer - @@
Answer—@@
A: @@
A：@@
x = @@
Let me think... @@!
I got @@! 🎉
Done! @@ = 24!!!
@@ = 24! Easy
@@ - easy
@@—easy peasy
@@ - a nice one
@@ :)
@@ ;-) <3
@@ xD
@@ in 30s
@@ ^^
@@ = 24 ✓
@@ :tada:
@@ = 24 pts
@@ = 24pts
@@ lol took me 10 minutes
I solved it in 2 minutes: @@
@@ uses all 4 numbers exactly once.
<@456789> @@
@ada @@ #make24
@@ https://example.com/a-1/2
is it @@?
@@ = ?
@@ is 24
@@ is equal to 24.
@@ which is 24
@@ -> 24
@@ → 6*4 → 24
@@ => 24
24 is @@
To make 24, use @@
Using the numbers 3, 5, 7, and 11, we get @@ = 24.
Using the numbers [3, 5, 7, 11] and the operations (+, -, *, /): @@
For the 24-point game with 3 5 7 11 the step-by-step answer is @@
Operators: + - * /¶@@
Solution 1: @@
Solution #2: @@
Day 12 answer @@
@@ = 24 because 11-5=6 and 7-3=4
@@ = 24 (since 6*4=24)
Answer: @@ = 24. Check: 6*4=24
@@ = 24¶24 = 24
Let me double check: @@ = 24
3+5+7+11=26, no. 11+7+5-3=20, too small. @@=24, yes!
3+5+7+11 or @@
print(@@)
{"answer": "@@"}
<think>11-5=6, 7-3=4</think>¶<answer> @@ </answer>
```python¶@@¶```
**Answer:** @@ = **24**
***@@***
*@@*
_@@_
**(11-5)** × **(7-3)**
**(11-5)**×**(7-3)**
### Solution¶---¶- @@
> @@
| @@ | 24 |
"@@"
«@@»
「@@」
(@@ = 24)
[@@]
Die Lösung ist @@ = 24
Schau mal @@
@@ ergibt 24
La réponse est : @@
C'est @@, voilà
¡La respuesta es @@!
A resposta é @@
Ответ: (11-5)х(7-3), хорошо
Cevap: @@
Đáp án là @@
정답은 @@ 입니다
答えは@@です。
ゲームの答え：(11ー5)×(7ー3)＝24だよー
答案：@@=24，加油！
用3、5、7、11算24点：@@
الجواب هو (١١-٥)×(٧-٣)
उत्तर है @@
คำตอบคือ @@
(11 minus 5) times (7 minus 3)
(eleven minus five) multiplied by (seven minus three)
(11 moins 5) fois (7 moins 3)
(11 menos 5) por (7 menos 3)
(11 minus 5) mal (7 minus 3)
(11减5)乘以(7减3)等于24
(11ひく5)かける(7ひく3)
(J-5)x(7-3)
(jack-5)(7-3)
(elf minus fünf) mal (sieben minus drei)
(11-5).(7-3)
@@ 24
@@ = 24 ∎
@@ in half a minute
@@ 半天才想出来
@@, un peu difficile
@@ - una vez cada uno
@@ por favor
@@ over a coffee
Use each one of 3, 5, 7, 11 once: @@
<think>try 11+5</think><answer>@@</answer>
<final_answer>@@</final_answer>
<b>(11-5)</b>*<b>(7-3)</b>
<ul><li>@1</li><li>@2</li><li>@3</li></ul>
""")
LABELS = lines(r"""
24: @@
24:@@
24 : @@
24 - @@
24 @@
24) @@
@@ (24)
@@ [24]
@@ = 24 (24)
3 5 7 11: @@
3,5,7,11: @@
3 5 7 11 - @@
3 5 7 11 @@
3 5 7 11 -> @@
3 5 7 11 = @@
3 5 7 11 = 24: @@
[3, 5, 7, 11] @@
(3 5 7 11) @@
3 5 7 J¶@@
Input: 3 5 7 11¶Answer: @@ = 24
Target: 24¶@@
24¶@@
@@¶24
1. @@
1) @@
(1) @@
""")
LATEX = lines(r"""
$@@$
$$@@ = 24$$
\[¶(11-5) \times (7-3) = 24¶\]
\boxed{(11-5)\times(7-3) = 24}
The final answer is $\boxed{(11 - 5) \times (7 - 3)}$.
\left(11-5\right)\cdot\left(7-3\right)
\bigl(11-5\bigr)\!\times\!\bigl(7-3\bigr)
\left[11-5\right]\;\left\{7-3\right\}
\text{Answer: } @@ = \mathbf{24}
@@ = 24 \quad \text{(correct)} \checkmark
\begin{align*}¶11-5 &= 6 \\¶7-3 &= 4 \\¶6 \times 4 &= 24¶\end{align*}
\begin{aligned} @@ &= 6 \times 4 \\ &= 24 \end{aligned}
Use \(3\), \(5\), \(7\), and \(11\) to make \(24\): \(@@\)
\(@1\), \(@2\), \(@3\)
11-5=6 \Rightarrow 7-3=4 \implies 6\cdot4=24
\color{red}{@@}
@@ = \textcolor{green}{24}
\(11-5\)\*\(7-3\)
""")
WORKING = lines(r"""
@3, @1, @2
@2; @3; @1
@1 @2 @3
@1,@2,@3
@1 and @2, so @3
@1 & @2 | @3
@1 / @2 / @3
1.(11-5)=6¶2.(7-3)=4¶3.(6*4)=24
@1 → @2 → @3
@1. @2. @3.
6=11-5, 4=7-3, 24=6*4
11-5, 7-3, 6*4
11-5 is 6, 7-3 is 4, and 6 times 4 is 24
11 minus 5 equals 6. 7 minus 3 equals 4. 6 times 4 equals 24.
11-5 -> 6, 7-3 -> 4, 6*4 -> 24
@1 (7-3)*6=24
@2, @1, times 4 = 24
@2, @1, then multiply by 4
@2, @1¶× 4 = 24
@2, @1, mal 4 = 24
@2，@1，再乘以4等于24
先算@1，再算@2，最后相乘：@3
11减5得6，7减3得4，6乘4得24
まず@1、次に@2、最後に@3です
First, subtract 5 from 11: @1. Next, subtract 3 from 7: @2. Finally, multiply 6 by 4: @3.
1. Subtract 5 from 11:¶   \[ @1 \]¶2. Subtract 3 from 7:¶   \[ @2 \]¶3. Multiply:¶   \[ @3 \]
Calculate 11-5: @1¶Calculate 7-3: @2¶Multiply the two results: @3
Step 1 @1 Step 2 @2 Step 3 @3
Step 1 - @1¶Step 2 - @2¶Step 3 - @3
Step 1) @1 Step 2) @2 Step 3) @3
**Step 1:** @1¶**Step 2:** @2¶**Step 3:** @3
Schritt 1: @1¶Schritt 2: @2¶Schritt 3: @3
步骤1：@1¶步骤2：@2¶步骤3：@3
第1步：@1 第2步：@2 第3步：@3
1: @1¶2: @2¶3: @3
1、@1¶2、@2¶3、@3
(1) @1¶(2) @2¶(3) @3
a) @1¶b) @2¶c) @3
1st: @1, 2nd: @2, 3rd: @3
* @1¶* @2¶* @3
• @1¶• @2¶• @3
•@1¶•@2¶•@3
-@1¶-@2¶-@3
Steps:¶- @1¶- @2¶- @3¶So the answer is 24.
@1 (left: 3 6 7) @2 (left: 4 6) @3 (left: 24) Answer: @@ = 24
@1 left: 3 6 7 @2 left: 4 6 @3
@1 [3, 6, 7]¶@2 [4, 6]¶@3 [24]
@1 (3 6 7)¶@2 (4,6)¶@3
@1¶3 6 7¶@2¶4 6¶@3
@1, remaining numbers: 3, 6 and 7¶@2 (4 and 6 left)¶@3
@1（剩下：3、6、7）¶@2（残り 4 6）¶@3
5-11=-6 (left: 3 -6 7)¶3-7=-4 (left: -4 -6)¶-6*-4=24
5-11=-6 3-7=-4 -6*-4=24
@@ = 6*(7-3) = 6*4 = 24
24 = 6*4 = @@
@@ = 11*7-11*3-5*7+5*3 = 77-33-35+15 = 24
@@ = 2^3*3 = 24
@@ = 4! = 24
@@ = 24*1 = 24
""")
CHANGED = lines(r"""
half of @@
Half: @@
twice @@
double @@
@@ doubled
@@, halved
@@ cubed
@@, squared
@@ = 24, squared
the square of @@
square root of @@
sqrt @@
minus @@
negative @@
-@@
the negative of @@
a third of @@
1/2 of @@
½ @@
1/2 von @@
¾ de @@
50% of @@
@@%
two times @@
twenty times @@
one less than @@
@@ plus one
@@ over two
@@ mal zwei
zwei mal @@
@@ hoch zwei
@@ fois deux
@@ moins un
@@ por dos
@@ mais um
@@ più uno
@@π
@@.3
@@.(3)
@@ = 24 / 3
@@ = 24 / 6*4=1
@@ - one
@@ plus
@@, plus a bit
@@ and 3
@@ = 24, add 3
@@ = 24, then subtract 5
@@ = 24, 24*1 = 24
@@ = 24, 24+1 = 25
@@ = 24, times 3
@@ then multiply by itself
@@ divided by 3
@@ over 3
@@ to the power of 3
@@ mod 5
@@ factorial
@@!
@@²
@@<sup>3</sup>
@@ * y
@@y
y*@@
@@ + pi
@@ ± 3
@@ ≠ 24
@@ != 24
@@ > 24
@@ 3
@@ (3)
@@:3
@@: 3
3:@@
1:@@
3: @@
3 @@
@@,3
@@ = 24 3
@@ = 25
@@ is 25
@@ ergibt 25
@@ -> 25
25: @@
@@ kertaa 3
3 kertaa @@
@@ geteilt durch 3
die Hälfte von @@
le double de @@
la moitié de @@
la mitad de @@
@@ al cuadrado
половина от @@
@@的一半
@@的平方
@@的2倍
@@の半分
@@を3で割る
@@の2乗
@@의 절반
|@@|
abs(@@)
floor(@@)
\lfloor @@ \rfloor
\sqrt[3]{@@}
\frac{@@}{3}
\log @@
(11-5)*(7-3
(11-5)*(7-3))
(11-5)*(7-3)*
(11-5)*(7-3)x
(11-5)(7 3)
@@ or 3+5+7+11
@@ = 24, or 11+7+3+3 = 24
@1, @2
@1, @3
@1, @2, 6*4=25
""")


@pytest.mark.parametrize("answer", [*WORDS, *LABELS, *LATEX, *WORKING])
def test_a_right_answer_is_right_however_it_is_written(answer):
    verdict = check(Puzzle.parse(HAND), answer)
    assert verdict.correct, verdict.message


@pytest.mark.parametrize("answer", CHANGED)
def test_what_changes_a_right_answer_is_never_dropped(answer):
    verdict = check(Puzzle.parse(HAND), answer)
    assert not verdict.correct, verdict.message


@pytest.mark.parametrize(
    ("game", "text", "answer", "read_as"),
    [
        ("24", "1 3 4 6", r"\dfrac{6}{1-\tfrac34}", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", r"6 \div \left(1-\frac{3}{4}\right)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6/(1-¾)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6/(1-³⁄₄)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6/(1-3/4) = 6 ÷ 1/4 = 6*4 = 24", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "3/4=.75, 1-.75=.25, 6/.25=24", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "3:4=0,75, 1-0,75=0,25, 6:0,25=24", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6: (1-3:4)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "3 3 8 8", "8/3 = 2 2/3, 3 - 2 2/3 = 1/3, 8/(1/3) = 24", "8 ÷ (3 − 8 ÷ 3)"),
        ("24", "3 3 8 8", "8/3=2.666..., 3-2.666...=0.333..., 8/0.333...=24", "8 ÷ (3 − 8 ÷ 3)"),
        (
            "24",
            "3 3 8 8",
            "8/3=8/3 (left: 3 8/3 8)\n3-8/3=1/3 (left: 1/3 8)\n8/(1/3)",
            "8 ÷ (3 − 8 ÷ 3)",
        ),
        ("24", "3 3 7 7", r"(3+\frac{3}{7})\times 7 = 3\frac{3}{7}\times 7", "(3 + 3 ÷ 7) × 7"),
        ("24", "1 2 8 12 = 6", r"12\frac{1}{2}*8/8", None),
        ("24", "1 2 48", r"48\frac{1}{2}", "48 × (1 ÷ 2)"),
        ("24", "1 4 6", "6/1/4", None),
        ("24", "1 3 4 6", "3/4 then 1-3/4 then 6/(1/4)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "1 3 4 6", "6\n/ (1-3/4)", "6 ÷ (1 − 3 ÷ 4)"),
        ("24", "2 2 20", "20+2\n*2", "20 + 2 × 2"),
        ("24", "1 4 6", "24 = 6/1/4", None),
        ("24", "1 4 6", "4*6=24*1", "4 × 6 × 1"),
        ("24", "1 2 3 4", "1*2*3*4!", None),
        ("24", "1 2 3 4", "(1) (2*3*4)", "1 × (2 × 3 × 4)"),
        ("24", "1 2 3 4", "(1+2+3) (4)", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "1: 1*2*3*4", "1 × 2 × 3 × 4"),
        ("24", "1 1 2 8", "Step 1: 1+2=3, 3*8=24", None),
        ("24", "1 2 3 30", "30 -1 -2 -3", "30 − 1 − 2 − 3"),
        ("24", "1 2 3 30", "30-1=29, -2=27\n- 3 = 24", "30 − 1 − 2 − 3"),
        ("24", "1 2 3 4", "1+2=3, add 3, multiply by 4 = 24", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "4.(1+2+3)", "4 × (1 + 2 + 3)"),
        ("24", "1 2 3 4", "(1+2+3).4", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "(1+2+3) 4", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "1.(1+2+3)*4", "(1 + 2 + 3) × 4"),
        ("24", "1 2 3 4", "A x 2 x 3 x 4", "1 × 2 × 3 × 4"),
        ("24", "1 2 3 4", "一乘二乘三乘四", "1 × 2 × 3 × 4"),
        ("24", "1 1 12 12", "Q + Q + a - a", "12 + 12 + 1 − 1"),
        ("countdown", "100 7 4 3 9 2 = 100", "Answer: 100", "100"),
        (
            "countdown",
            "100 7 4 3 9 2 = 431",
            "(100+7)*4+3 = 431, as 100+7=107",
            "(100 + 7) × 4 + 3",
        ),
        (
            "countdown",
            "100 7 4 3 9 2 = 431",
            "(100+7)*4+3, and I did not need the 9",
            "(100 + 7) × 4 + 3",
        ),
        ("countdown", "100 7 4 3 9 2 = 428", "107*4=428, 100+7=107", "(100 + 7) × 4"),
        ("countdown", "100 7 4 3 9 2 = 400", "100*4=400, 400+3=403", None),
        ("countdown", "2 3 4 6 = 24", "2*3=6, 6*4=24", "2 × 3 × 4"),
        ("fours", "4444 = 8", r"4^{\sqrt{4}}-4-4", "4^√4 − 4 − 4"),
        ("fours", "4444 = 16", "math.pow(4,4)/4/4", "4^4 ÷ 4 ÷ 4"),
        ("fours", "4444 = 24", "factorial(4)+4-sqrt(4*4)", "4! + 4 − √(4 × 4)"),
        ("fours", "4444 = 24", "4xsqrt(4)xsqrt4+4!/3", None),
        ("fours", "4444 = 24", "24 = 4*4+4+4 = 4!", "4 × 4 + 4 + 4"),
        ("fours", "4444 = 71", "4!=24, 24+4.4=28.4, 28.4/0.4=71", "(4! + 4.4) ÷ 0.4"),
        ("year", "2024 = 30", "4!!=8, 8+20+2=30", "4!! + 20 + 2"),
        ("year", "2023 = 742", "(3!)!+20+2", "(3!)! + 20 + 2"),
        ("fours", "2023 = 742", "3!!+20+2", "(3!)! + 20 + 2"),
    ],
)
def test_text_that_looks_alike_is_told_apart(game, text, answer, read_as):
    verdict = check(Puzzle.parse(text, game), answer)
    assert (str(verdict.expression) if verdict.correct else None) == read_as, verdict.message


@pytest.mark.parametrize(
    "typed", [".4...", ".4…", "0.444...", ".4~", ".(4)", ".4̅", ".4̇", r".\overline{4}", r"0.\dot4"]
)
def test_ways_of_typing_a_recurring_decimal(typed):
    answer = f"4/{typed}+4*4"
    assert check(Puzzle.parse("4444 = 25", "fours", recurring=True), answer).correct
    assert check(Puzzle.parse("4444 = 25", "fours"), answer).reason == "not_allowed"
