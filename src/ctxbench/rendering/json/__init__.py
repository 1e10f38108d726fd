"""The public JSON schemas, and the functions that serialize results to them.

Each JSON object is a `TypedDict` whose keys are part of the released interface. A `serialize_*` function maps the
fields of a result to those keys, so renaming a field never changes the output. Enum values are typed as `str`.
"""
