"""The comparisons. Each group yields the rows of the result."""
