"""The kinds of value in a result. Their bounds are checked when a saved result is read."""

from typing import Annotated

from msgspec import Meta

from compdist.model.roles import FieldRole

SCHEMA = 1
LARGEST_NUMBER = 2**53  # what all readers of JSON hold exactly

Count = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Offset = Annotated[Count, FieldRole.OFFSET]  # into the text of the record's file
Number = Annotated[float, Meta(gt=-LARGEST_NUMBER, lt=LARGEST_NUMBER)]
Share = Annotated[Number, Meta(extra_json_schema={"minimum": 0, "maximum": 1})]
