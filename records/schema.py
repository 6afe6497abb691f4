"""The record format as a JSON Schema, made from the forms that the reader uses."""

from tallyhand.records.heading import FORMAT, GAMES
from tallyhand.records.preference import keys as preference
from tallyhand.records.scopone import keys as scopone
from tallyhand.records.values.kinds import Schema


def record_schema() -> Schema:
    """It describes the usual spellings; the reader also takes other cases and joints, and checks much more."""
    definitions = {
        "scopone": scopone.RecordForm.schema(),
        "scopone-deal": scopone.DealForm.schema(),
        "preference": preference.RecordForm.schema()
        | {"anyOf": [{"required": ["players"]}, {"required": ["balance"]}]},
        "preference-deal": {"anyOf": [preference.DealForm.schema(), preference.ChangeForm.schema()]},
    }
    record = {
        "type": "object",
        "required": ["game"],
        "properties": {"game": {"enum": list(GAMES)}},
        "allOf": [
            {
                "if": {"type": "object", "properties": {"game": {"const": game}}, "required": ["game"]},
                "then": {"$ref": f"#/definitions/{game}"},
            }
            for game in GAMES
        ],
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A tallyhand record, format {FORMAT}, or an array of them",
        **record,
        "type": ["object", "array"],
        "items": {"$ref": "#/definitions/record"},
        "definitions": definitions | {"record": record},
    }
