"""`dotcade checkup`: the tests that a first builder runs on a board, and their report."""
