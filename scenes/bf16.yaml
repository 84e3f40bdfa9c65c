# bf16 keeps fp32's exponent and 8 bits of its 24. `systole run bf16` reports what that costs;
# compare `--set array.type=fp32`, and `--set array.type=int8 --set array.quantise=true`.
version: 1
title: Inside a bf16 PE
view: pe
array:
  type: bf16
  error: true
  preloaded: true
  a: [[0.1, 3.14159, -2.5], [1000.5, 0.001, 7], [-0.3, 0.7, 1.1]]
  b: [[0.333, -1.5, 2], [2.71828, 0.02, -0.6], [0.9, 4.2, 0.05]]
