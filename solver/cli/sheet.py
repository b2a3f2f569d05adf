"""`make24 deal --sheet`: puzzles as one HTML file to print, with the key on a page of its own."""

from collections.abc import Sequence
from html import escape

from solver import Expression, Puzzle
from solver.notation.printing import number

_STYLE = """
@page { margin: 15mm }
body { font: 12pt/1.35 system-ui, sans-serif; max-width: 180mm; margin: auto }
header { display: flex; gap: 6mm; align-items: baseline }
header span { flex: 1; border-bottom: 1px solid; font-size: 10pt }
h1 { font-size: 20pt; margin: 0 4mm 0 0 }
p { margin: 3mm 0 5mm }
ol { list-style: none; margin: 0; padding: 0; display: grid; gap: 5mm 10mm }
ol.narrow { grid-template-columns: 1fr 1fr }
li { break-inside: avoid; display: grid; grid-template-columns: 9mm 1fr; align-items: baseline }
.hand { display: flex; flex-wrap: wrap; gap: 1.2mm; align-items: center; font-size: 14pt }
.hand:has(.card:nth-child(6)) { font-size: 11.5pt; gap: .9mm }
.hand span { min-width: 1.2em; padding: 0 .6mm; text-align: center }
.hand .card { border: 1px solid; border-radius: 1.2mm }
.hand i { width: 7mm; height: 7mm; border: 1px dotted }
.line { height: 8mm; border-bottom: 1px solid #999 }
#key { break-before: page }
#key ol { gap: 2.5mm 10mm; margin-top: 5mm; font-size: 11pt }
@media screen { body { padding: 10mm } #key { margin-top: 100vh } }
"""
_TITLES = {"countdown": "Countdown", "komachi": "Komachi", "year": "The year game"}
_NARROW = 24  # characters of a puzzle that fit half a page


def sheet(solved: Sequence[tuple[Puzzle, Expression]]) -> str:
    """The puzzles share their rules, and there is at least one."""
    puzzles = [puzzle for puzzle, _ in solved]
    title = escape(_title(puzzles))
    wide = any(each.rules.ordered or len(str(each)) > _NARROW for each in puzzles)
    answers = [f"<b>{escape(str(puzzle))}</b><br>{escape(str(way))}" for puzzle, way in solved]
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>{_STYLE}</style>
<header><h1>{title}</h1><span>Name</span><span>Date</span></header>
<p>{escape(_instructions(puzzles[0]))}</p>
{_numbered([_question(each) for each in puzzles], wide)}
<section id="key">
<h1>{title}: the key</h1>
<p>One solution to each. There may be others.</p>
{_numbered(answers, wide)}
</section>
</html>
"""


def _title(puzzles: Sequence[Puzzle]) -> str:
    target, *others = {each.target for each in puzzles}
    return _TITLES.get(puzzles[0].game, "Make the target" if others else f"Make {number(target)}")


def _instructions(puzzle: Puzzle) -> str:
    rules = "; ".join(map(str, puzzle.describe()))
    gaps = " An empty box joins two digits." if puzzle.rules.ordered and puzzle.rules.join else ""
    return f"Make the number after the = sign. Rules: {rules}.{gaps}"


def _question(puzzle: Puzzle) -> str:
    """Numbers that keep their order have gaps for the signs. Others are cards."""
    numbers = [*map(number, puzzle.numbers)]
    if puzzle.rules.ordered:
        hand, lines = "<i></i>".join(f"<span>{each}</span>" for each in numbers), 2
    else:
        hand = "".join(f'<span class="card">{each}</span>' for each in numbers)
        lines = max(len(numbers) - 1, 2)  # one for each step
    room = '<div class="line"></div>' * lines
    return f'<div class="hand">{hand}<b>&nbsp;= {number(puzzle.target)}</b></div>{room}'


def _numbered(items: Sequence[str], wide: bool) -> str:
    rows = (f"<li>{place}.<div>{item}</div></li>\n" for place, item in enumerate(items, 1))
    return f'<ol class="{"wide" if wide else "narrow"}">\n{"".join(rows)}</ol>'
