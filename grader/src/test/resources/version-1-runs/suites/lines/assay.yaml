compare: lines
ignore-case: true
normalize-input: true
