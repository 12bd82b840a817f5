- id: derivlint
  name: derivlint
  description: Check the mathematics in LaTeX, Markdown and notebooks
  entry: derivlint check
  language: python
  files: '(?i)\.(tex|ltx|latex|md|markdown|qmd|rmd|myst|mdx|ipynb)$'
  require_serial: true # It uses all cores itself.
