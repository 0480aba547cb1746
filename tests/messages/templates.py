import re


def fields(template):
    """The names of the arguments that a template needs."""
    if isinstance(template, dict):
        return {"count"}.union(*map(fields, template.values()))
    return set(re.findall(r"\{(\w+)(?::(?:,|or|and))?\}", template))
