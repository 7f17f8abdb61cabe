"""The schemas in docs/schemas."""

import json
from functools import cache
from pathlib import Path

from jsonschema.protocols import Validator
from jsonschema.validators import validator_for

FOLDER = Path(__file__).parents[3] / "docs" / "schemas"


@cache
def validator(name: str) -> Validator:
    schema = json.loads((FOLDER / f"{name}.json").read_text())
    kind = validator_for(schema)
    kind.check_schema(schema)
    return kind(schema)
