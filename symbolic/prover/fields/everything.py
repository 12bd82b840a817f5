"""The fields in use. Their tactics and closed forms are tried in this order."""

# isort: skip_file
