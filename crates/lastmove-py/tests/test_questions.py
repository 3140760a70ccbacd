"""The questions that the command and the page answer too."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import pytest

import lastmove

QUESTIONS = json.loads((Path(__file__).parents[3] / "tests" / "questions.json").read_text())
each_question = pytest.mark.parametrize(
    "question", QUESTIONS, ids=lambda question: " ".join(question["arguments"])[:50]
)


def number(text):
    return None if text is None else eval(text.replace("e", "*10^").replace("^", "**"))


def parse(arguments):
    parser = argparse.ArgumentParser()
    parser.add_argument("command")
    parser.add_argument("numbers", nargs="*", type=number)
    for flag in ("--take", "--octal", "--game", "--rule", "--start"):
        parser.add_argument(flag)
    parser.add_argument("--misere", action="store_true")
    parser.add_argument("--values", default="outcome")
    parser.add_argument("--mod", type=number)
    parser.add_argument("--start-index", type=number, default=0)
    return parser.parse_args(arguments)


def answer(ask):
    if ask.command == "cards":
        return {
            key: it for key, it in lastmove.cards(ask.numbers)._asdict().items() if key != "line"
        }
    if ask.command in ("stones", "period"):
        game = lastmove.Stones(ask.take, octal=ask.octal, game=ask.game, misere=ask.misere)
        if ask.command == "period":
            return game.period(ask.values)._asdict()
        moves = [move._asdict() for move in game.winning_moves(ask.numbers)]
        grundy = ask.values == "grundy" or (len(ask.numbers) > 1 and not ask.misere)
        found = {"winner": game.winner(ask.numbers), "winning_moves": moves}
        return found | ({"grundy": game.grundy(ask.numbers)} if grundy else {})
    if ask.command == "guess":
        order, spare_terms, found = lastmove.guess(ask.numbers, ask.mod)
        coefficients = found and found.coefficients
        return {"order": order, "spare_terms": spare_terms, "coefficients": coefficients}
    [n] = ask.numbers
    if ask.command == "calls":
        return lastmove.calls(n, ask.rule, start_index=ask.start_index, mod=ask.mod)._asdict()
    if ask.command == "fib":
        return {"value": lastmove.fib(n, ask.mod)}
    recurrence = lastmove.Recurrence(ask.rule, ask.start, start_index=ask.start_index)
    return {"value": recurrence.term(n, ask.mod)}


@each_question
def test_the_module_answers(question):
    found = json.loads(json.dumps(answer(parse(question["arguments"]))), parse_int=str)
    assert found == {key: question["answer"][key] for key in found}


@each_question
def test_the_packaged_command_answers(question):
    command = [Path(sys.executable).with_name("lastmove"), *question["arguments"], "--json"]
    assert json.loads(subprocess.check_output(command)) == question["answer"]
