# Embedded in the program: index.html is served at /, the rest under /playground/.
playground_files = files(
  'index.html',
)
