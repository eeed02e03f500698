"""Give a cell's code the 64-bit integers that numpy has on a reader's own computer.

In WebAssembly, numpy's default integer has 32 bits, and no setting changes that. So a cell's syntax
tree is rewritten: what goes into a sum or a product is widened first, and so is what a call gives
back.
"""

import ast
import builtins
import operator
from contextlib import suppress
from functools import partial, update_wrapper
from importlib import import_module
from typing import Any

import numpy as np

NARROW = np.dtype(int).itemsize < 8
#: C's ``long`` is the default. ``int`` has 32 bits too, and stands for a deliberate ``np.int32``.
DEFAULT = "l"
TYPES = {"int32": "intc", "int": "int64", "int_": "int64", "intp": "int64", "long": "int64"}
#: Functions and methods that add up small integers and booleans as default integers.
TOTALS = {"sum", "prod", "cumsum", "cumprod", "trace", "nansum", "nanprod", "reduce", "accumulate"}
#: Those that compute with their first arguments, as every ufunc does, and with how many.
ARITHMETIC = {
    **dict.fromkeys(TOTALS | {"cumulative_sum", "cumulative_prod", "nancumsum", "nancumprod"}, 1),
    **dict.fromkeys(
        ["matrix_power", "multi_dot", "vander", "diff", "ptp", "reduceat", "poly1d"], 1
    ),
    **dict.fromkeys(["dot", "vdot", "inner", "outer", "tensordot", "kron", "cross"], 2),
    **dict.fromkeys(["polyval", "polymul", "convolve", "correlate"], 2),
    **dict.fromkeys(["einsum", "where", "clip"], 32),
}
GROWING = {*ARITHMETIC, "add", "subtract", "multiply", "matmul", "power", "square", "lcm"}
#: The place of an argument that numpy refuses unless it has the machine's own width.
NATIVE = {"reduceat": 1, "binomial": 0}
GRIDS = {"r_", "c_", "mgrid", "ogrid"}
#: Calls that are left alone, for speed.
PLAIN = set(vars(builtins)) - set(vars(np)) - {"map"}
OPERATORS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.MatMult: "matmul", ast.Pow: "pow",
    ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.LShift: "lshift",
}  # fmt: skip
NUMPY = (np.ndarray, np.generic)
OWNERS = (*NUMPY, np.ufunc)
#: Numbers that need no second look.
USUAL = {int, float, np.float64, np.int64}


def wide(value: Any) -> Any:
    """``value``, with 64 bits if it is numpy's default integers, or a tuple that holds some."""
    if type(value) in USUAL:
        return value
    if isinstance(value, NUMPY):
        return value.astype(np.int64) if value.dtype.char == DEFAULT else value
    if isinstance(value, tuple) and any(wide(part) is not part for part in value[:8]):
        return getattr(type(value), "_make", tuple)(map(wide, value))
    return value


def operands(a: Any, b: Any) -> tuple[Any, ...]:
    """The two sides of an operator, widened if numpy will compute with them."""
    if (type(a) in USUAL and type(b) in USUAL) or _inexact(a) or _inexact(b):
        return a, b
    return _widened(a, b) if isinstance(a, NUMPY) or isinstance(b, NUMPY) else (a, b)


def _inexact(value: Any) -> bool:
    return value.dtype.kind == "f" if type(value) is np.ndarray else isinstance(value, float)


def _widened(*values: Any) -> tuple[Any, ...]:
    """A Python integer takes the type of the numbers beside it, or else the default type."""
    if any(isinstance(value, NUMPY) and value.dtype.kind != "b" for value in values):
        return tuple(map(wide, values))
    return tuple(np.int64(v) if type(v) is int and abs(v) < 2**63 else v for v in values)


def _array(value: Any) -> Any:
    if isinstance(value, list | tuple | range):
        with suppress(ValueError, TypeError):
            if (array := np.asarray(value)).dtype.char in (DEFAULT, "?"):
                return array
    return value


def callee(function: Any) -> Any:
    """``function``, or if it is numpy's, one that computes the same with 64 bits.

    Any other is called directly: recursion through a wrapper would use up the browser's stack.
    """
    owner = getattr(function, "__self__", None)
    home = getattr(type(owner) if isinstance(owner, OWNERS) else function, "__module__", "")
    return partial(_call, function, owner) if str(home).startswith("numpy") else function


def handed_on(function: Any) -> Any:
    """The same for an argument, as in ``reduce(np.dot, matrices)``."""
    return update_wrapper(
        lambda *args, **options: wide(callee(function)(*args, **options)), function
    )


def _call(function: Any, owner: Any, /, *args: Any, **options: Any) -> Any:
    if options or not (all(map(_inexact, args)) and (args or _inexact(owner))):
        args, options = _for_numpy(function, owner, args, options)
    return function(*args, **options)


def _for_numpy(
    function: Any, owner: Any, args: tuple[Any, ...], options: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    name = getattr(function, "__name__", "")
    is_method = isinstance(owner, NUMPY)
    args = tuple(_type(a) if a is int or name in ("astype", "dtype") else a for a in args)
    if "dtype" in options:
        options["dtype"] = _type(options["dtype"])
    count = function.nin if isinstance(function, np.ufunc) else ARITHMETIC.get(name, 0)
    if count > is_method:
        mine = count - is_method
        values = _widened(*[owner] * is_method, *map(_array, args[:mine]))
        args = values[is_method:] + args[mine:]
    if name in TOTALS and len(args) + is_method < 3 and "dtype" not in options:
        summed = owner if is_method else next(iter(args), None)
        adds = not isinstance(owner, np.ufunc) or owner in (np.add, np.multiply)
        if adds and isinstance(summed, NUMPY) and summed.dtype.kind in "biu":
            options["dtype"] = np.uint64 if summed.dtype.kind == "u" else np.int64
    if name == "randint" and any(type(a) is int and abs(a) >= 2**31 for a in args[:2]):
        options.setdefault("dtype", np.int64)
    if (place := NATIVE.get(name, len(args))) < len(args):
        args = (*args[:place], _native(args[place]), *args[place + 1 :])
    return args, options


def _type(given: Any) -> Any:
    name = "int" if given is int else given
    return getattr(np, TYPES[name]) if isinstance(name, str) and name in TYPES else given


def _native(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype == np.int64:
        return value.astype(np.intp, casting="same_value")
    return value


class _Widen(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id in PLAIN:
            return node
        node.func = _through("callee", node.func)
        node.args = [_through("handed_on", a) if _in_numpy(a) in GROWING else a for a in node.args]
        return _through("wide", node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        sides = [node.left, node.right]
        inexact = any(isinstance(s, ast.Constant) and type(s.value) is not int for s in sides)
        if inexact or type(node.op) not in OPERATORS:
            return node
        both = ast.Starred(ast.Call(_ours("operands"), sides, []), ast.Load())
        return _at(node, ast.Call(_ours(OPERATORS[type(node.op)]), [both], []))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        node.value = _through("wide", node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load) and getattr(node.value, "attr", "") in GRIDS:
            return _through("wide", node)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if _in_numpy(node) not in ("", "int"):
            node.attr = TYPES.get(node.attr, node.attr)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if getattr(node.left, "attr", "") == "dtype":
            node.comparators = [
                _at(other, _ours("int64")) if getattr(other, "id", "") == "int" else other
                for other in node.comparators
            ]
        return node


def _in_numpy(node: ast.expr) -> str:
    """The name in ``np.name``, or nothing."""
    is_numpy = isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in ("np", "numpy")
    return getattr(node, "attr", "") if is_numpy else ""


def _through(helper: str, node: ast.expr) -> ast.expr:
    return _at(node, ast.Call(_ours(helper), [node], []))


def _ours(name: str) -> ast.Name:
    return ast.Name(f"__{name}_64__", ast.Load())


def _at(old: ast.expr, new: ast.expr) -> ast.expr:
    return ast.fix_missing_locations(ast.copy_location(new, old))


def widen(tree: ast.Module) -> None:
    """Rewrite a cell's code, where numpy's integers are narrow."""
    if NARROW:
        _Widen().visit(tree)


#: The names that rewritten code uses.
HELPERS = {
    **{
        _ours(helper.__name__).id: helper
        for helper in (wide, operands, callee, handed_on, np.int64)
    },
    **{_ours(name).id: getattr(operator, name) for name in OPERATORS.values()},
}

if NARROW:
    # An array of the default type is printed without its dtype.
    import_module("numpy._core.arrayprint")._typelessdata.append(np.int64)
