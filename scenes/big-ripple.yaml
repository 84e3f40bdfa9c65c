# The TPUv1's 65,536 PEs, every register stepped. Press z to zoom in on the window.
version: 1
title: The ripple at full size
array:
  rows: 256
  cols: 256
  a: {random: [300, 256]}
  b: {random: [256, 256]}
