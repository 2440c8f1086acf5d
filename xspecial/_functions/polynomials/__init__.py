"""The classical orthogonal polynomials, and Bernoulli's numbers."""
