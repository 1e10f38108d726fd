"""A helper for asserting on the parameters of nested diagnostics."""

from ctxbench.core.diagnostics import Diagnostic


def flatten_parameters(diagnostic):
    """Return the parameters of `diagnostic` and of those nested in it. A nested diagnostic maps to its template."""
    parameters = {}
    for name, value in diagnostic.parameters.items():
        if isinstance(value, Diagnostic):
            parameters = flatten_parameters(value) | parameters | {name: value.template}
        else:
            parameters[name] = value
    return parameters
