"""An audit as terminal text, JSON, SARIF, GitHub annotations, HTML or LaTeX. Nothing here decides anything."""
