"""How dates are written. Spanish months take no capital."""
