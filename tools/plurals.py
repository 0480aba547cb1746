"""Write CLDR's plural rules for whole numbers, so that Outflank need not load Babel's data.

python -m tools.plurals
"""

import json
import re
from collections import defaultdict
from pathlib import Path

from babel import Locale, localedata, plural

from outflank import messages

TARGET = Path(messages.__file__).with_name("plurals.json")
_ORDER = ("zero", "one", "two", "few", "many", "other")


def rules() -> str:
    """Return each distinct rule, as gettext's expression, with the languages that have it."""
    languages = defaultdict(list)
    for code in sorted(filter(str.isalpha, localedata.locale_identifiers())):
        rule = Locale(code).plural_form
        index = plural.to_gettext(rule).partition("plural=")[2].rstrip(";")
        categories = tuple(each for each in _ORDER if each in {*rule.tags, "other"})
        # `e` is the exponent of a number such as "1.2 million", which Outflank does not write.
        languages[categories, re.sub(r"\be\b", "0", index)].append(code)
    lines = (
        json.dumps({"languages": " ".join(codes), "categories": categories, "index": index})
        for (categories, index), codes in languages.items()
        if categories != ("other",)
    )
    return "[\n" + ",\n".join(lines) + "\n]\n"


if __name__ == "__main__":
    TARGET.write_text(rules())
