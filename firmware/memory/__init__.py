"""All that exists because a heap is small. docs/internals/memory.md gives the reasons."""
