"""The table of tests: one for each form of words in reason.toml."""

FORMS = {}


def form(kind, names):
    def register(test):
        FORMS.update({f"{kind}.{name}": test for name in names.split()})
        return test

    return register
