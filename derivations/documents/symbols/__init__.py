"""The symbol table, and the elaboration of parsed trees into sorted terms."""
