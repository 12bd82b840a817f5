"""The checker and its data model. It knows no paper and no file format."""

from . import theories

theories.load("signature")  # no term has a meaning until its operators are declared
