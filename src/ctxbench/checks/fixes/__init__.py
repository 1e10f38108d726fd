"""The mechanical repair of each finding code, as an `Edit`. `features.fixes` verifies an edit before it is offered."""
