"""One small file for each real part."""
