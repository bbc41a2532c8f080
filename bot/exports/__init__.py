"""Export files. docs/architecture.md describes their format."""
