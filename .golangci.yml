version: "2"
linters:
  default: standard
  enable: [copyloopvar, misspell, nilerr, unconvert]
formatters:
  enable: [gofmt]
