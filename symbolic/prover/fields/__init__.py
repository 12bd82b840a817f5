"""One module for each field of mathematics. Importing a module registers its rules."""
