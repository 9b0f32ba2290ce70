"""Pictures, charts and widgets. Python computes them all; the browser only plays them back."""
