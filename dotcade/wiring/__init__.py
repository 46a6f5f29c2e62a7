"""What a maker needs to build a profile: the parts, the power and the wires."""
