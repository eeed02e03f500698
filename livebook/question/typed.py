"""The page's own reader of typed answers, run in Node, so that there is only one."""

from typing import Any

from livebook.paths import STATIC
from livebook.question.reading import Key
from livebook.site import node

SCRIPTS = [STATIC / "question/expression.js", STATIC / "question/spelling.js"]
NODE = """
const { Expression, faultOf, judge } = await import(process.argv[1]);
const value = (text, { variables }, point) => String(new Expression(text, variables).at(point));
const answer = (action, ...given) => ({ faultOf, judge, value })[action](...given);
"""


class Parser(node.Dialogue):
    """Close it after use."""

    def __init__(self) -> None:
        node.install()
        super().__init__(NODE, SCRIPTS[0].as_uri())

    def fault(self, key: Key) -> str:
        """What is wrong with a key, or nothing."""
        return str(self.ask("faultOf", key))

    def judge(self, text: str, key: Key) -> dict[str, Any]:
        """What ``judge`` in expression.js says."""
        return dict(self.ask("judge", text, key))

    def value(self, text: str, key: Key, point: list[float]) -> float:
        """A formula's value, given one for each of the key's variables."""
        return float(self.ask("value", text, key, point))
