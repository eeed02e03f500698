"""What runs in the child processes that make frames."""

import json
from functools import cache

from livebook.figure.thinning import Data, thinned
from livebook.worker.server import Server


@cache
def prepare(origin: str, defaults: str) -> None:
    """The first answer imports the figure or runs its cells, which may take as long as it likes."""
    answer(json.loads(origin), json.loads(defaults))


def answer(origin: Data, values: Data) -> Data:
    """The server's answer, with its scene thinned."""
    request = {"action": "draw", "origin": origin, "values": values}
    reply: Data = json.loads(_server().answer(json.dumps(request)))
    return reply if "error" in reply else reply | {"scene": thinned(reply["scene"])}


@cache
def _server() -> Server:
    return Server(lambda _: None)
