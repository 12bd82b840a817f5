"""The checker and its data model. It knows no paper and no file format."""
