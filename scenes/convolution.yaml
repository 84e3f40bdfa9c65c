# Two edge filters slide over a picture. Each 3x3 window is unrolled into a row of A (im2col),
# and each filter into a column of B, so the array sees an ordinary product.
version: 1
title: Convolution
view: conv
array:
  conv:
    image:
      - [0, 0, 0, 0, 0, 0, 0, 0, 0]
      - [0, 9, 9, 9, 9, 9, 9, 9, 0]
      - [0, 9, 9, 9, 9, 9, 9, 9, 0]
      - [0, 0, 0, 9, 9, 9, 0, 0, 0]
      - [0, 0, 0, 9, 9, 9, 0, 0, 0]
      - [0, 0, 0, 9, 9, 9, 0, 0, 0]
      - [0, 0, 0, 9, 9, 9, 0, 0, 0]
      - [0, 0, 0, 0, 0, 0, 0, 0, 0]
    filters:
      - [[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]]
      - [[-1, -2, -1], [0, 0, 0], [1, 2, 1]]
