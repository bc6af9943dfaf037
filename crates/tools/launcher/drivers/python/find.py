"""Finds where a Python submission starts, without running any of it.

It answers request.txt with reply.txt, as `language/driver.rs` describes. The details of a function
are its class, which may be empty, and its name. That of a program is how many packages it is in.
"""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)


class Source:
    """One of a student's files, as the parser sees it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.error = ""
        code = path.read_bytes()
        try:
            compile(code, path, "exec", dont_inherit=True)
            self.statements = ast.parse(code).body
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            message = getattr(error, "msg", error)
            self.error = f"{type(error).__name__}: {message} ({path.name}, line {line})"
            self.statements = parse_each_line(code)

    def nodes(self) -> Iterator[ast.AST]:
        for statement in self.statements:
            yield from ast.walk(statement)

    def imported_names(self) -> set[str]:
        names: set[str] = set()
        for node in self.nodes():
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias in node.names:
                    names.update(alias.name.split("."))
            if isinstance(node, ast.ImportFrom) and node.module:
                names.update(node.module.split("."))
        return names

    def uses(self, other: Source) -> bool:
        is_package = other.path.stem == "__init__"
        name = other.path.parent.name if is_package else other.path.stem
        return other is not self and name in self.imported_names()

    def does_something(self) -> bool:
        """Whether running it could do more than define things. A broken file might."""
        actions = (line for line in self.statements if not isinstance(line, DEFINITIONS))
        return bool(self.error) or any(has_call(action) for action in actions)

    def package_depth(self) -> int:
        levels = [node.level for node in self.nodes() if isinstance(node, ast.ImportFrom)]
        return max(levels, default=0)


class Rank(NamedTuple):
    """How well a function fits what was asked for. The first field matters most."""

    takes_one: bool
    is_exact: bool
    is_defined_here: bool
    is_outside_class: bool


class Start(NamedTuple):
    source: Source
    title: str
    details: list[str]


def parse_each_line(code: bytes) -> list[ast.stmt]:
    """What can still be known of a file with a syntax error: its imports and its functions."""
    statements: list[ast.stmt] = []
    for line in code.decode(errors="replace").splitlines():
        body = " pass" if line.rstrip().endswith(":") else ""
        try:
            statements += ast.parse(line.strip() + body).body
        except (SyntaxError, ValueError):
            continue
    return statements


def has_call(node: ast.AST) -> bool:
    return any(isinstance(inner, ast.Call) for inner in ast.walk(node))


def scope(statements: list[ast.stmt]) -> Iterator[ast.AST]:
    """The nodes of one scope, which include those under `if` and `try` but not those in a `def`."""
    waiting: list[ast.AST] = list(reversed(statements))
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def takes_one(function: ast.FunctionDef | ast.AsyncFunctionDef, is_method: bool) -> bool:
    arguments = function.args
    count = len(arguments.posonlyargs) + len(arguments.args)
    # A method may have `self` before its parameter.
    required = count - len(arguments.defaults) - is_method
    return required <= 1 and (count >= 1 or arguments.vararg is not None)


def functions_in(source: Source, wanted: str) -> Iterator[tuple[Rank, Start]]:
    """The functions whose name is the one wanted, whatever its letter case and underscores."""
    found: dict[str, tuple[Rank, Start]] = {}

    def add(owner: str, name: str, fits: bool, is_defined_here: bool) -> None:
        if name.replace("_", "").lower() == wanted.replace("_", "").lower():
            title = f"{owner}.{name}" if owner else name
            rank = Rank(fits, name == wanted, is_defined_here, not owner)
            # As in Python, the last definition of a name counts.
            found[title] = (rank, Start(source, title, [owner, name]))

    for node in scope(source.statements):
        if isinstance(node, FUNCTIONS):
            add("", node.name, takes_one(node, is_method=False), True)
        elif isinstance(node, ast.ClassDef):
            for member in scope(node.body):
                if isinstance(member, FUNCTIONS):
                    add(node.name, member.name, takes_one(member, is_method=True), True)
        elif isinstance(node, ast.ImportFrom):
            for name in names_imported(source, node):
                add("", name, True, False)
        elif isinstance(node, ast.Assign) and not is_plain_data(node.value):
            for target in node.targets:
                if isinstance(target, ast.Name) and target.id not in found:
                    add("", target.id, True, False)
    yield from found.values()


def is_plain_data(value: ast.expr) -> bool:
    return not isinstance(value, (ast.Name, ast.Attribute, ast.Lambda, ast.Call))


def names_imported(source: Source, line: ast.ImportFrom) -> list[str]:
    """The names that it may give to functions. A module beside the file can tell which those are."""
    path = source.path.with_name((line.module or "").split(".")[-1] + ".py")
    if line.names[0].name != "*":
        return [alias.asname or alias.name for alias in line.names]
    nodes = scope(Source(path).statements) if path.is_file() else iter([])
    return [node.name for node in nodes if isinstance(node, FUNCTIONS)]


def find_function(mains: list[Source], wanted: str) -> str:
    ranked = [pair for source in mains for pair in functions_in(source, wanted)]
    best = max((rank for rank, _ in ranked), default=None)
    if best and best.takes_one:
        return reply([start for rank, start in ranked if rank == best], mains)
    for source in mains:
        if source.error:
            return "does not build\n" + source.error
    condition = " that takes one parameter" if best else ""
    return f"no start\nthere is no function named {wanted}{condition}"


def find_program(mains: list[Source], helpers: list[Source]) -> str:
    # A file that is named like a test is the program if it alone does anything and uses no framework.
    scripts = [source for source in helpers if not source.imported_names() & {"unittest", "pytest"}]
    programs = [source for source in mains if source.does_something()]
    programs = programs or [source for source in scripts if source.does_something()] or mains
    starts = [Start(source, "", [str(source.package_depth())]) for source in programs]
    return reply(starts, programs)


def reply(starts: list[Start], sources: list[Source]) -> str:
    rivals = [source for source in sources if any(start.source is source for start in starts)]
    rows, errors, has_unused = ["built"], [], False
    for source, title, details in starts:
        is_used = any(other.uses(source) and not source.uses(other) for other in rivals)
        if source.error:
            errors.append(source.error)
        else:
            has_unused |= not is_used
            rows.append(
                "\t".join([str(source.path), title, "used" if is_used else "unused", *details])
            )
    return "does not build\n" + errors[0] if errors and not has_unused else "\n".join(rows)


def main() -> None:
    warnings.simplefilter("ignore")
    request: dict[str, list[str]] = {"function": [], "main": [], "helper": []}
    for line in Path("request.txt").read_text("utf-8").splitlines():
        key, value = line.split("\t", 1)
        request[key].append(value)
    mains = [Source(Path(path)) for path in request["main"]]
    if request["function"]:
        text = find_function(mains, request["function"][0])
    else:
        others = [path for path in request["helper"] if path not in request["main"]]
        text = find_program(mains, [Source(Path(path)) for path in others])
    Path("reply.txt").write_bytes(text.encode())


main()
