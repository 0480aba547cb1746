from tests.engine.conftest import engine  # noqa: F401
