from tests.claude.permissions.conftest import create_policy

__all__ = ["create_policy"]
