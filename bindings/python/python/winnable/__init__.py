"""Decides whether a deal of Creepy Crawly, Spider or Calculation solitaire can be won."""

from .winnable import *  # noqa: F403
from .winnable import __all__ as __all__
