"""What a value in a result stands for. --anonymize and dossiers go by these types, and withhold any other string."""

from enum import Enum, auto
from typing import Annotated


class FieldRole(Enum):
    ID = auto()
    PATH = auto()
    EXCERPT = auto()
    CONTENT = auto()
    PUBLIC = auto()
    OFFSET = auto()


Id = Annotated[str, FieldRole.ID]  # of a submission or a student
FilePath = Annotated[str, FieldRole.PATH]
Excerpt = Annotated[str, FieldRole.EXCERPT]  # a few words that may hold names: a heading, a title, a reason
Content = Annotated[str, FieldRole.CONTENT]  # the whole text of a file
Public = Annotated[str, FieldRole.PUBLIC]  # never taken from what was handed in
