"""Holds the reduction passes of wrongcode-clang to the cases in passes/, which has a file for each pass.

    === c: what the case shows        or c++
    the source before
    --- edit                          one for each edit that the pass offers, in order; none if the source must stay
    the source after that edit alone

An edit may be marked `harmless`; `unless reached`, with where the probe goes; or `dropped`, if the reducer is
spared it when it asks for results that parse and differ.
"""
import argparse
import difflib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CASES = Path(__file__).resolve().parent / "passes"
PASSES = CASES.parent.parent / "tools" / "wrongcode-clang" / "passes"


def cases_of(path):
    """The heading, language, source and expected edits of each."""
    cases = re.split(r"^(?==== )", path.read_text(), flags=re.M)[1:]
    return [re.fullmatch(r"(=== (c|c\+\+): [^\n]+\n)(.*?)(^--- .*)?", case, re.M | re.S).groups("") for case in cases]


def edits_of(helper, job, language, source):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(source)
        command = [helper, f"--job=edits:{job}", "-c", "-x", language, file.name]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def offered(helper, name, language, source):
    kept = {edit["rank"] for edit in edits_of(helper, name + ":0/1", language, source)}
    text = ""
    for edit in edits_of(helper, name, language, source):
        marks = ["edit"] + ["harmless"] * edit["harmless"] + ["dropped"] * (edit["rank"] not in kept)
        if edit["unless_reached"] is not None:
            lines = source[:edit["unless_reached"]].split(b"\n")
            marks.append(f"unless reached after {len(lines)}:{len(lines[-1])}")
        after = source
        for begin, end, replacement in reversed(edit["replacements"]):
            after = after[:begin] + replacement.encode() + after[end:]
        text += f"--- {', '.join(marks)}\n{tidy(after.decode())}"
    return text


def tidy(text):
    return "".join(line.rstrip() + "\n" for line in text.rstrip().splitlines())


def test_pass(helper, name, update):
    path = CASES / f"{name}.txt"
    actual = "\n".join(
        heading + tidy(source) + offered(helper, name, language, tidy(source).encode())
        for heading, language, source, _ in cases_of(path))
    if update:
        path.write_text(actual)
    expected = path.read_text()
    return "".join(difflib.unified_diff(expected.splitlines(True), actual.splitlines(True), str(path), "offered", n=9))


def test_coverage():
    sources = "".join(path.read_text() for path in PASSES.glob("*.cpp"))
    names = re.findall(r'RegisteredPass\s+\w+[({]\s*"([^"]+)"', sources)
    if len(names) < len(list(PASSES.glob("*.cpp"))) or not names:
        return f"not every file of {PASSES} is seen to register a pass"
    paths = [CASES / f"{name}.txt" for name in names]
    return "\n".join(f"{path} needs a case that changes and one that stays" for path in paths
                     if not path.exists() or {bool(edits) for *_, edits in cases_of(path)} != {True, False})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("helper", nargs="?", help="the wrongcode-clang to test; else see that no pass lacks cases")
    parser.add_argument("names", nargs="*", metavar="pass")
    parser.add_argument("--update", action="store_true", help="write what the passes offer into their files, to review")
    options = parser.parse_args()
    if options.helper and not options.names:
        parser.error("name a pass")
    faults = [test_pass(options.helper, name, options.update) for name in options.names] or [test_coverage()]
    sys.exit("".join(faults) or 0)
