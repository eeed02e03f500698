"""The page's own reader of typed answers, run in Node, so that there is only one."""

import json
import subprocess
from typing import Any

from livebook.paths import STATIC
from livebook.question.reading import Key
from livebook.site import node

SCRIPTS = [STATIC / "question/expression.js", STATIC / "question/spelling.js"]
#: It answers each line, a request, with a line.
NODE = """
import { createInterface } from "node:readline";
const { Expression, faultOf, judge } = await import(process.argv[1]);
const value = (text, { variables }, point) => String(new Expression(text, variables).at(point));
for await (const line of createInterface({ input: process.stdin })) {
  const [action, ...given] = JSON.parse(line);
  console.log(JSON.stringify({ faultOf, judge, value }[action](...given)));
}
"""


class Parser:
    """One Node process. Close it after use."""

    def __init__(self) -> None:
        node.install()
        script = SCRIPTS[0].as_uri()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._node = node.start("node", "--input-type=module", "--eval", NODE, script, **pipes)

    def fault(self, key: Key) -> str:
        """What is wrong with a key, or nothing."""
        return str(self._ask("faultOf", key))

    def judge(self, text: str, key: Key) -> dict[str, Any]:
        """What ``judge`` in expression.js says."""
        return dict(self._ask("judge", text, key))

    def value(self, text: str, key: Key, point: list[float]) -> float:
        """A formula's value, given one for each of the key's variables."""
        return float(self._ask("value", text, key, point))

    def close(self) -> None:
        """End the process."""
        self._node.communicate()

    def _ask(self, *request: object) -> Any:
        assert self._node.stdin
        assert self._node.stdout
        print(json.dumps(request), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())
