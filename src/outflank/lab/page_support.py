"""Checks that the page uses nothing that its oldest browsers lack, by MDN's compatibility data.

python -m outflank.lab.page_support node_modules/@mdn/browser-compat-data/data.json

It goes by names, without types: a method is refused if no class in those browsers has it. Syntax
is held by the `target` in tsconfig.json.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import outflank

OLDEST = {"safari": (16, 4), "safari_ios": (16, 4), "chrome": (111,), "firefox": (111,)}
PAGE = Path(outflank.__file__).parent / "page"

# Where these are missing, the page only looks a little plainer.
_OPTIONAL = {"text-wrap", "scrollbar-width", "forced-color-adjust", "resize", "cursor"}
_OPTIONAL |= {"font-family", "text-size-adjust", "user-select", "-webkit-tap-highlight-color"}
_ALLOWED = {
    "<input autocapitalize>",  # It is for phones, which all have it.
    "DecompressionStream",  # Only the site uses it, whose worker needs Firefox 114 anyway.
    ".grow()",  # WebAssembly's
    ".destroy()",  # Pyodide's
}
_INSTANCES = {"navigator": "Navigator", "document": "Document", "window": "Window"}
_COMMENT = re.compile(r"/\*.*?\*/|(?<![:\"'\\])//[^\n]*", re.DOTALL)

Tree = dict[str, Any]
Use = tuple[str, list[Tree | None]]  # What is written, and each feature that it could mean.


class Support:
    """What the oldest browsers have. Methods that `own_code` defines are not theirs to have."""

    def __init__(self, data: Tree, own_code: str = "") -> None:
        self._css, self._html = data["css"], data["html"]
        self._globals: Tree = data["api"] | data["javascript"]["builtins"]
        self._functions = _by_name(self._css["types"])
        self._members = _by_name(self._globals | self._globals["Intl"], 1)
        for name in re.findall(r"^  (?:async )?#?(\w+)\(.*\) \{$", own_code, re.MULTILINE):
            self._members.pop(name, None)

    def lacking(self, source: str, suffix: str) -> list[str]:
        """Return what a style sheet or a script uses that one of those browsers lacks."""
        code = _COMMENT.sub("", source)
        uses = self._in_styles(code) if suffix == ".css" else self._in_script(code)
        known = ((name, [*filter(None, features)]) for name, features in uses)
        unsafe = {name for name, found in known if found and not any(map(_is_safe, found))}
        return sorted(unsafe - _ALLOWED)

    def _in_styles(self, code: str) -> Iterator[Use]:
        css, blocks = self._css, list[str]()
        for text, end in re.findall(r"\s*([^{};]*)([{};])", code):
            if end == "{":
                if any(not outer.startswith("@") for outer in blocks):
                    yield "nesting", [css["selectors"]["nesting"]]
                blocks.append(text)
                for name in re.findall(r"^@([\w-]+)", text):
                    yield f"@{name}", [css["at-rules"].get(name)]
                for name in re.findall(r":([\w-]+)", text):
                    yield f":{name}", [css["selectors"].get(name)]
                continue
            name, _, value = text.partition(":")
            if end == "}":
                blocks.pop()
            if name in _OPTIONAL:
                continue
            declared = css["properties"].get(name, {})
            yield name, [declared]
            for word, call in re.findall(r"(?<![\w-])([a-z][\w-]*)(\(?)", value):
                if call:
                    yield f"{word}()", [*self._functions.get(word, ())]
                else:
                    yield f"{name}: {word}", [declared.get(word)]

    def _in_script(self, code: str) -> Iterator[Use]:
        own = set(re.findall(r"(?:function|class|const|let)\s+(\w+)", code))
        own.update(re.findall(r"\w+", " ".join(re.findall(r"import \{([^}]*)", code))))
        # Anything followed by `?.` is allowed to be missing.
        for owner, name in re.findall(r"(?<![\w.#])(\w+)\.(\w+)\b(?!\?\.)", code):
            members = {} if owner in own else self._globals.get(_INSTANCES.get(owner, owner), {})
            yield f"{owner}.{name}", [members.get(name), members.get(f"{name}_static")]
        for name in re.findall(r"(?<![\w.#])(?<!^  )(\w+)\(", code, re.MULTILINE):
            if name not in own:
                yield name, [self._globals.get(name), self._globals["Window"].get(name)]
        for name in re.findall(r"\.(\w+)\(", code):
            yield f".{name}()", [*self._members.get(name, ())]
        for tag, attributes in re.findall(r'\bh\(\s*"(\w+)",\s*\{([^}]*)', code):
            for name in re.findall(r"(\w+):", attributes):
                places = self._html["global_attributes"], self._html["elements"].get(tag, {})
                yield f"<{tag} {name}>", [place.get(name) for place in places]


def _by_name(tree: Tree, depth: int | None = None) -> dict[str, list[Tree]]:
    """Index the features of a tree by name: those at one depth, or all."""
    found = defaultdict(list)
    level, at = [tree], 0
    while level:
        children = [(name, node) for each in level for name, node in each.items() if name[0] != "_"]
        for name, node in children if depth in (None, at) else ():
            found[name.removesuffix("_static")].append(node)
        level, at = [node for _, node in children], at + 1
    return found


def _is_safe(feature: Tree) -> bool:
    support = feature.get("__compat", {}).get("support")
    return not support or all(_has(support[name], oldest) for name, oldest in OLDEST.items())


def _has(statements: Tree | list[Tree], oldest: tuple[int, ...]) -> bool:
    def reached(version: object) -> bool:
        numbers = re.findall(r"\d+", version) if isinstance(version, str) else []
        return bool(numbers) and tuple(map(int, numbers)) <= oldest

    return any(
        reached(each["version_added"])
        and not reached(each.get("version_removed"))
        and not each.keys() & {"flags", "prefix", "alternative_name"}
        for each in (statements if isinstance(statements, list) else [statements])
    )


def main(data: Path) -> int:
    """Print each use that is too new, and return 1 if there is one."""
    scripts = "".join(file.read_text("utf-8") for file in PAGE.rglob("*.js"))
    support = Support(json.loads(data.read_bytes()), scripts)
    faults = [
        f"{file.relative_to(PAGE)}: {name} is too new for Safari 16.4, Chrome 111 or Firefox 111"
        for file in sorted([*PAGE.rglob("*.css"), *PAGE.rglob("*.js")])
        for name in support.lacking(file.read_text("utf-8"), file.suffix)
    ]
    print(*faults or ["The page names nothing that its oldest browsers lack."], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
