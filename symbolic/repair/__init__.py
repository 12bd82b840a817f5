"""The search for the smallest edit of a line that makes its steps provable."""
