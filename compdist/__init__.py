"""A plagiarism detector for code and prose, built on data compression.

Each command is a function of the same name. They load on first use, so that importing the package costs nothing.
"""

import lazy_loader

from compdist.model.version import VERSION

__version__ = VERSION
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
