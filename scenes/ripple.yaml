# A 4x4 weight-stationary array multiplies six rows of A by B.
# The weights shift in, then each row of A crosses the grid as one diagonal band.
version: 1
title: The ripple
array:
  rows: 4
  cols: 4
  a:
    - [1, 2, 3, 4]
    - [5, 6, 7, 8]
    - [2, 0, 1, 3]
    - [4, 1, 2, 5]
    - [3, 3, 1, 2]
    - [1, 4, 2, 6]
  b:
    - [2, 1, 5, 3]
    - [1, 3, 2, 1]
    - [4, 2, 1, 6]
    - [1, 2, 3, 1]
