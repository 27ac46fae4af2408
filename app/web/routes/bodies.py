"""JSON bodies, parsed only once the request has its turn.

FastAPI parses a body that a route declares before any dependency runs, and keeps the result while the request waits.
"""

import json
from typing import Any, TypeVar

from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from ..turns import RequestTurn
from ..weights import take_turn_for, weight_of_body

Model = TypeVar("Model", bound=BaseModel)


def json_body(model: type[Model]) -> Any:
    async def parsed(request: Request, turn: RequestTurn) -> Model:
        body = await request.body()
        await turn.take(weight_of_body(len(body)))
        asked = _validated(model, body)
        await take_turn_for(turn, vars(asked))
        return asked

    return Depends(parsed)


def json_schema(model: type[BaseModel]) -> dict[str, Any]:
    """The `openapi_extra` of a route that takes a `json_body`."""
    schema = _inlined(whole := model.model_json_schema(), whole.pop("$defs", {}))
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def _validated(model: type[Model], body: bytes) -> Model:
    try:
        return model.model_validate(json.loads(body))
    except ValidationError as error:
        problems = [{**found, "loc": ("body", *found["loc"])} for found in error.errors(include_input=False)[:20]]
    except (ValueError, RecursionError) as error:
        problems = [{"loc": ("body",), "msg": f"this is no JSON ({error})"}]
    raise RequestValidationError(problems)


def _inlined(schema: Any, definitions: dict[str, Any]) -> Any:
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return definitions[schema["$ref"].rpartition("/")[2]]
    return {key: _inlined(value, definitions) for key, value in schema.items()}
