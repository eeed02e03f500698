"""Small changes to a function's source, of the kinds that students make."""

import ast
import copy

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
}
PAIRS = [("min", "max"), ("minimum", "maximum"), ("sum", "mean"), ("sin", "cos")]
NAMES = dict(PAIRS) | {b: a for a, b in PAIRS}


def variants(node, arguments):
    """What might stand in place of one expression."""
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in SWAPS.get(type(op), []))
            yield from (left, right)
        case ast.Compare(left, [op], rest):
            yield from (ast.Compare(left, [other()], rest) for other in SWAPS.get(type(op), []))
        case ast.UnaryOp(ast.USub(), operand):
            yield operand
        case ast.Constant(int(value) | float(value)) if not isinstance(value, bool):
            yield ast.Constant(value + 1)
        case ast.Attribute(value, name) if name in NAMES:
            yield ast.Attribute(value, NAMES[name], ast.Load())
        case ast.Name(name, ast.Load()) if name in NAMES:
            yield ast.Name(NAMES[name], ast.Load())
        case ast.Name(name, ast.Load()) if name in arguments:
            yield ast.Call(ast.Name("abs", ast.Load()), [node], [])
        case ast.Call(ast.Attribute(_, "sqrt" | "abs" | "exp" | "log"), [inner]):
            yield inner


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(function, signed):
    """Each change as "old -> new", with the changed source. abs() goes round ``signed`` names."""
    calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
    counted = [call.args[0] for call in calls if ast.unparse(call.func) == "len"]
    for place, node in enumerate(ast.walk(function)):
        for new in variants(node, () if node in counted else signed):
            changed = copy.deepcopy(function)
            Replace(list(ast.walk(changed))[place], copy.deepcopy(new)).visit(changed)
            yield f"{ast.unparse(node)} -> {ast.unparse(new)}", ast.unparse(changed)
