"""Calls a function of a Python program, without running the program around it.

Usage: call.py SOURCE CLASS FUNCTION FILE, where CLASS may be empty. GRADER_PROJECT names the
submission's folder. What the function returns is written to the file that GRADER_RETURNED names.
"""

from __future__ import annotations

import ast
import os
import symtable
import sys
import types
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source

# Importing `typing` would take a fifth of a short run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

# For each name that is missing, the error of the top-level statement that was to define it.
failures: dict[str, Exception] = {}


class Skip(BaseException):
    """Abandons a top-level statement that asks for input."""


def skip_statement(*_: object) -> NoReturn:
    # A bare `except:` would catch Skip and prompt again, so its next line raises Skip once more.
    def raise_on_next_line(_frame: types.FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            raise Skip
        return raise_on_next_line

    sys.settrace(lambda *_: None)
    sys._getframe(1).f_trace = raise_on_next_line
    raise Skip


def open_for_writing(file: str, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    if "r" in mode:
        raise Skip
    return open(file, mode, *arguments, **options)


def with_definitions_of_main(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Adds what `if __name__ == "__main__":` defines without calling anything."""
    for statement in statements:
        yield statement
        if isinstance(statement, ast.If) and "__main__" in ast.dump(statement.test):
            for inner in statement.body:
                has_call = any(isinstance(node, ast.Call) for node in ast.walk(inner))
                is_constant = isinstance(inner, ast.Assign) and not has_call
                if is_constant or isinstance(inner, (ast.FunctionDef, ast.Import, ast.ImportFrom)):
                    yield inner


def names_defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            names.add(node.asname or node.name.split(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def globals_only_read(table: symtable.SymbolTable) -> set[str]:
    """The global names that functions read, and that only the top level can have set."""
    read: set[str] = set()
    assigned: set[str] = set()
    # A comprehension has a table too, but no name in the module.
    waiting = [
        child for child in table.get_children() if child.get_name() in table.get_identifiers()
    ]
    while waiting:
        inner = waiting.pop()
        waiting += inner.get_children()
        for symbol in inner.get_symbols():
            if symbol.is_global():
                (assigned if symbol.is_assigned() else read).add(symbol.get_name())
    return read - assigned


def run_top_level(module: types.ModuleType, path: str) -> None:
    """Runs a module a statement at a time, so that a failure hides no later definition."""
    with open(path, "rb") as file:
        code = decode_source(file.read())
    tree = ast.parse(code, path)
    needed = globals_only_read(symtable.symtable(code, path, "exec"))
    futures = [line for line in tree.body if getattr(line, "module", "") == "__future__"]
    names = vars(module)
    for statement in with_definitions_of_main(tree.body):
        defined = names_defined(statement)
        stand_ins: dict[str, object] = {"input": skip_statement}
        # A statement may read a file only if a function needs what it defines.
        if not defined & needed:
            stand_ins["open"] = open_for_writing
        for name, stand_in in stand_ins.items():
            names.setdefault(name, stand_in)
        try:
            alone = ast.Module([*futures, statement], [])
            exec(compile(alone, path, "exec", dont_inherit=True), names)  # noqa: S102
        except Exception as error:  # noqa: BLE001
            for name in defined:
                failures.setdefault(name, error)
        except (Skip, SystemExit):
            pass
        sys.settrace(None)
        for name, stand_in in stand_ins.items():
            if names.get(name) is stand_in:
                del names[name]


def load(source: str) -> dict[str, Any]:
    """The names that a program defines. The other modules of its project are run in the same way."""
    folder, project = os.path.dirname(source), os.environ["GRADER_PROJECT"]
    sys.path[0] = folder
    sys.path += [os.path.dirname(folder), project]
    run_as_usual = SourceFileLoader.exec_module

    def exec_module(self: SourceFileLoader, module: types.ModuleType) -> None:
        if self.path.startswith((os.path.dirname(folder), project)):
            run_top_level(module, self.path)
        else:
            run_as_usual(self, module)

    SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign, assignment]
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__, module.__package__ = source, os.path.basename(folder)
    run_top_level(module, source)
    return vars(module)


def find(names: dict[str, Any], owner: str, name: str) -> Any:
    """The function, or the method on a new object of its class."""
    if (owner or name) not in names:
        raise NameError(f"name '{owner or name}' is not defined")
    if not owner:
        return names[name]
    method = vars(names[owner])[name]
    lacks_self = isinstance(method, types.FunctionType) and method.__code__.co_argcount == 1
    needs_object = not (lacks_self or isinstance(method, (staticmethod, classmethod)))
    return getattr(names[owner]() if needs_object else names[owner], name)


def main() -> None:
    source, owner, name, path = sys.argv[1:]
    sys.argv = [source]
    os.environ["GRADER_SOURCE"] = source
    names = load(source)
    try:
        result = find(names, owner, name)(path)
    except NameError as error:
        # The real fault is in the statement that was to define the name, which `import *` may be.
        causes = [failure for name, failure in failures.items() if f"'{name}'" in str(error)]
        raise (causes[0] if causes else failures.get("*", error)) from None
    if result is not None:
        with open(os.environ["GRADER_RETURNED"], "w", encoding="utf-8") as file:
            file.write(str(result))


if __name__ == "__main__":
    main()
else:
    # A worker of `multiprocessing` imports this file again, and needs the program's functions too.
    load(os.environ["GRADER_SOURCE"])
