"""The expression tree, its operators and sorts, and its printing."""

from . import core as core
