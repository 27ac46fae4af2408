"""ATI R700: a control-flow list that points at ALU and fetch clauses. A word does not say which it belongs to."""
