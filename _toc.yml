format: jb-book
root: book/welcome
parts:
  - caption: Worked examples
    chapters:
      - file: notebooks/09-w1-w2
      - file: notebooks/10-height-weight
  - caption: Reference
    chapters:
      - file: book/explorers
      - file: book/data
