"""Training the evaluator, and measuring it."""
