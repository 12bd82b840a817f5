"""The values of derivatives, limits and integrals."""
