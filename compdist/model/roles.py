"""What a value in a result stands for. --anonymize and dossiers go by these types, and withhold any other string."""

from enum import Enum, auto
from typing import Annotated


class Role(Enum):
    ID = auto()
    PATH = auto()
    EXCERPT = auto()
    CONTENT = auto()
    PUBLIC = auto()
    OFFSET = auto()


Id = Annotated[str, Role.ID]  # of a submission or a student
FilePath = Annotated[str, Role.PATH]
Excerpt = Annotated[str, Role.EXCERPT]  # a few words that may hold names: a heading, a title, a reason
Content = Annotated[str, Role.CONTENT]  # the whole text of a file
Public = Annotated[str, Role.PUBLIC]  # never taken from what was handed in
