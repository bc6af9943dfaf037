"""Calls a function of a Python program, and prints only what it returns.

Usage: call.py SOURCE NAME PATH
"""

import ast
import os
import sys
import types


class Skip(BaseException):
    """Abandons a top-level statement that asks for input."""


def skip_statement(*_):
    # A bare `except:` would catch Skip and prompt again, so its next line raises Skip once more.
    def raise_on_next_line(_frame, event, _argument):
        if event == "line":
            raise Skip
        return raise_on_next_line

    sys.settrace(lambda *_: None)
    sys._getframe(1).f_trace = raise_on_next_line
    raise Skip


def open_for_writing(file, mode="r", *arguments, **options):
    if "r" in mode:
        raise Skip
    return open(file, mode, *arguments, **options)


def load(source):
    """Runs the top level a statement at a time, so that a failure hides no later definition."""
    module = sys.modules["submission"] = types.ModuleType("submission")
    names = vars(module)
    stand_ins = {"input": skip_statement, "open": open_for_writing}
    names.update(stand_ins, __file__=source)
    with open(source, "rb") as file:
        statements = ast.parse(file.read(), source).body
    failed_import = None
    for statement in statements:
        try:
            exec(compile(ast.Module([statement], []), source, "exec"), names)
        except ImportError as error:
            failed_import = failed_import or error
        except BaseException:
            pass
        sys.settrace(None)
    for name, stand_in in stand_ins.items():
        if names.get(name) is stand_in:
            del names[name]
    return names, failed_import


def find(names, wanted):
    """The function of that name, or else the method of that name on a new object of its class."""

    def matches(name):
        return name.replace("_", "").lower() == wanted.replace("_", "").lower()

    for name, value in names.items():
        if matches(name) and callable(value) and not isinstance(value, type):
            return value
    for owner in names.values():
        if isinstance(owner, type):
            for name in filter(matches, vars(owner)):
                is_method = isinstance(vars(owner)[name], types.FunctionType)
                takes_self = is_method and vars(owner)[name].__code__.co_argcount > 1
                return getattr(owner() if takes_self else owner, name)
    return None


def main():
    source, name, path = sys.argv[1:]
    sys.argv = [source]
    sys.path[0] = os.path.dirname(source)
    results = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    names, failed_import = load(source)
    function = find(names, name)
    if function is None:
        return f"there is no function named {name}"
    try:
        result = function(path)
    except NameError as error:
        # A name is usually missing because the import that was to define it failed.
        raise (failed_import or error) from None
    except SystemExit:
        return f"{name} ends the program, and must return its answer instead"
    if result is None:
        return f"{name} returns nothing; it must return its answer, not print it"
    print(result, file=results, flush=True)
    return None


problem = main()
if problem:
    print("\n" + problem, file=sys.stderr)
