# What the 2006 teaching program gives on the w1/w2 data: full covariance, divided by n.
# Rows count from 1.
means:
- [5.0, 14.4876]
- [6.68, 19.2596]
covariances:
- - [3.12, 0.2932]
  - [0.2932, 8.10773824]
- - [4.9376, -1.034528]
  - [-1.034528, 2.92028384]
misclassified_training_rows_at_equal_priors:
  w1: [9, 15, 22, 25]
  w2: [15, 17]
decisions:
- priors: [0.5, 0.5]
  test_a: w1 w1 w1 w1 w1 w1 w1 w1 w2 w1 w1 w1 w1 w1 w2 w1 w1 w2 w1 w1 w1 w2 w1 w1 w2
  test_b: w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w1 w2 w1 w2 w2 w2 w2 w2 w2 w2 w2
  test_c: w1 w1 w2 w2 w2 w1 w1 w1 w2 w1 w2 w2 w1 w1 w2 w1 w2 w2 w1 w1 w1 w2 w2 w1 w2
- priors: [0.9, 0.1]
  test_a: w1 w1 w1 w1 w1 w1 w1 w1 w2 w1 w1 w1 w1 w1 w2 w1 w1 w1 w1 w1 w1 w2 w1 w1 w1
  test_b: w1 w2 w1 w1 w1 w2 w1 w1 w1 w2 w2 w1 w2 w1 w1 w2 w1 w2 w2 w2 w2 w2 w2 w2 w2
  test_c: w1 w1 w2 w1 w1 w1 w1 w1 w2 w1 w2 w1 w1 w1 w2 w1 w1 w2 w1 w1 w1 w2 w1 w1 w1
- priors: [0.1, 0.9]
  test_a: w1 w1 w1 w1 w1 w1 w1 w2 w2 w1 w1 w1 w1 w1 w2 w1 w1 w2 w1 w1 w1 w2 w1 w1 w2
  test_b: w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w2 w1 w2 w2 w2 w2 w2 w2 w2 w2 w2 w2
  test_c: w1 w1 w2 w2 w2 w1 w1 w2 w2 w2 w2 w2 w1 w1 w2 w2 w2 w2 w2 w2 w1 w2 w2 w2 w2
