"""Text in (puzzles, options, answers) and text out (infix, steps, RPN)."""
