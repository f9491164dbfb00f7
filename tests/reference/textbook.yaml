# Classic examples at full precision. Each entry says where its inputs come from.
cell_screening:
  source: the stock cell example of Chinese pattern-recognition courses
  inputs:
    classes: [normal, abnormal]
    priors: [0.9, 0.1]
    likelihoods: [0.2, 0.4]
    loss_action_by_truth:
    - [0, 6]
    - [1, 0]
  expected:
    posterior: [0.8181818181818181, 0.18181818181818182]
    risk: [1.0909090909090908, 0.8181818181818181]
    min_error: normal
    min_risk: abnormal
parabolic_boundary:
  source: after Duda, Hart and Stork, chapter 2
  inputs:
    means:
    - [3.0, 6.0]
    - [3.0, -2.0]
    covariances:
    - - [0.5, 0.0]
      - [0.0, 2.0]
    - - [2.0, 0.0]
      - [0.0, 2.0]
    priors: [0.5, 0.5]
  expected:
    x2_polynomial_in_x1: [3.5142132048600137, -1.125, 0.1875]
parabolic_boundary_error:
  source: after Duda, Hart and Stork, chapter 2
  inputs:
    means:
    - [3.0, 6.0]
    - [3.0, -2.0]
    covariances:
    - - [0.5, 0.0]
      - [0.0, 2.0]
    - - [2.0, 0.0]
      - [0.0, 2.0]
    priors: [0.5, 0.5]
  expected:
    bayes_error: 0.002073162281186312
    class_errors: [0.002061061794225301, 0.0020852627681473227]
    bhattacharyya_bound: 0.008191002721309671
    chernoff_bound: 0.008189916839395003
binary_features:
  source: after Duda, Hart and Stork, chapter 2
  inputs:
    a:
      p: [0.8, 0.8, 0.8]
      q: [0.5, 0.5, 0.5]
    b:
      p: [0.8, 0.8, 0.5]
      q: [0.5, 0.5, 0.5]
    priors: [0.5, 0.5]
  expected:
    a:
      w: [1.3862943611198908, 1.3862943611198908, 1.3862943611198908]
      w0: -2.748872195622466
    b:
      w: [1.3862943611198908, 1.3862943611198908, 0.0]
      w0: -1.8325814637483107
missing_feature:
  source: derived from parabolic_boundary
  inputs:
    means:
    - [3.0, 6.0]
    - [3.0, -2.0]
    covariances:
    - - [0.5, 0.0]
      - [0.0, 2.0]
    - - [2.0, 0.0]
      - [0.0, 2.0]
    priors: [0.5, 0.5]
    points:
    - [null, 3]
    - [3, null]
  expected:
    posteriors:
    - [0.9820137900379085, 0.017986209962091555]
    - [0.6666666666666666, 0.3333333333333333]
fukunaga_I_I:
  source: Fukunaga, Introduction to Statistical Pattern Recognition, 2nd edition
  inputs:
    means:
    - [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - [2.56, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    variances:
    - [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]
    - [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]
    priors: [0.5, 0.5]
  expected:
    bayes_error: 0.10027256795444206
    class_errors: [0.10027256795444206, 0.10027256795444206]
    bhattacharyya_bound: 0.22039207040266226
    chernoff_bound: 0.22039207040266226
fukunaga_I_4I:
  source: Fukunaga, 2nd edition
  inputs:
    means:
    - [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    variances:
    - [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]
    - [4.0, 4.0, 4.0, 4.0, 4.0, 4.0, 4.0, 4.0]
    priors: [0.5, 0.5]
  expected:
    bayes_error: 0.09001327148975377
    class_errors: [0.06341896203170179, 0.11660758094780575]
    bhattacharyya_bound: 0.20479999999999998
    chernoff_bound: 0.19603701671114
neyman_pearson:
  source: Fukunaga, 2nd edition, table 3-1
  inputs:
    means:
    - [-1, 0]
    - [1, 0]
    covariance: I
    mu: [4, 2, 1, 0.5, 0.25]
    rule: class 1 if p1/p2 > mu
  expected:
    eps2: [0.04521372779022412, 0.08905880230047253, 0.15865525393145707, 0.2567407087515943, 0.3794777011200849]
iris:
  source: R, MASS 7.3 lda and qda; rows from 1; unbiased covariances (ddof=1)
  expected:
    shared:
      wrong_rows: [71, 84, 134]
      leave_one_out_wrong_rows: [71, 84, 134]
      posterior_row_71: [7.4081175816245735e-28, 0.25322822473817674, 0.7467717752618233]
    full:
      wrong_rows: [71, 84, 134]
      leave_one_out_wrong_rows: [69, 71, 84, 134]
      posterior_row_71: [1.0527233001739173e-103, 0.3359441831241446, 0.6640558168758555]
hard_bayes_errors:
  source: closed forms; equal priors
  cases:
  - means:
    - [0]
    - [1]
    covariances:
    - - [1]
    - - [4]
    bayes_error: 0.30496716993947215
  - means:
    - [0, 0]
    - [20, 0]
    covariances:
    - - [1, 0]
      - [0, 1]
    - - [1, 0]
      - [0, 1]
    bayes_error: 7.619853024160525e-24
  - means:
    - [0, 0]
    - [2, 0]
    covariances:
    - - [1, 0]
      - [0, 1]
    - - [1.000000001, 0]
      - [0, 1.000000001]
    bayes_error: 0.158655254
