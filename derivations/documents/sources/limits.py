"""What a document may cost. Each limit is far above any real book; docs/inputs.md lists them."""

MEGABYTE = 1_000_000

FILE_BYTES = 10 * MEGABYTE
NOTEBOOK_BYTES = 100 * MEGABYTE  # mostly pictures, which are not read
DOCUMENT_CHARACTERS = 20_000_000
DOCUMENT_TOKENS = 5_000_000
ARCHIVE_BYTES = 200 * MEGABYTE  # packed, and again unpacked
ARCHIVE_MEMBERS = 10_000
MAIN_FILES = 20
FOLDERS_ABOVE = 3
YAML_NODES = 100_000
FORMULA_TOKENS = 50_000
EXPANSION_TOKENS = 50_000
DOCUMENT_EXPANSION_TOKENS = 2_000_000
MARKDOWN_PARTS = 500_000
NESTING = 100
NESTED_EXPANSIONS = 40
NESTED_FORMATS = 8
MACROS_TRACED = 500
INCLUDE_DEPTH = 20
INCLUDES = 2_000
PROBLEMS = 200


class Refusal(Exception):  # noqa: N818
    """A file, or the rest of a document, is not read; the message says why."""
