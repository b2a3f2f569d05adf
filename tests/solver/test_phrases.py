import ast
from pathlib import Path
from string import Formatter

import solver
from solver import Puzzle, check


def test_every_phrase_is_a_literal_that_can_be_extracted_with_all_its_arguments():
    calls = [
        node
        for file in Path(solver.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Phrase"
    ]
    assert calls
    for call in calls:
        [template] = call.args
        assert isinstance(template, ast.Constant), ast.unparse(call)
        fields = {name for _, name, _, _ in Formatter().parse(template.value) if name}
        given = {keyword.arg for keyword in call.keywords}
        is_spread = None in given  # with **, which may supply the rest
        assert given - {None} <= fields if is_spread else given == fields, template.value


def test_a_translation_reaches_every_word_of_a_nested_phrase():
    chinese = {
        "You used {extra} and left out {missing}.": "你用了{extra}，漏了{missing}。",
        "{number} three times": "三次{number}",
        "{first} and {last}": "{first}和{last}",
    }
    verdict = check(Puzzle.parse("1 2 3 4"), "4*4*4/1")
    assert verdict.phrase.render(chinese.__getitem__) == "你用了三次4，漏了2和3。"
