"""One module a lesson. Each lists its `EXERCISES`, and the catalogue finds it."""
