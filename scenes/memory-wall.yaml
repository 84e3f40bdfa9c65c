# Each weight byte serves only 200 multiplies, and the TPUv1 needs about 1,350 to keep busy.
# Try `--set 'array.a.random=[2000, 1024]'`.
version: 1
title: The memory wall
view: roofline
array:
  chip: tpuv1
  a: {random: [200, 1024]}
  b: {random: [1024, 1024]}
