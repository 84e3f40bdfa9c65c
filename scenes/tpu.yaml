# A three-layer network on the first TPU. At a batch of 200, it mostly waits for weights.
version: 1
title: A network on the TPUv1
view: chip
array:
  chip: tpuv1
  a: {random: [200, 768]}
  layers:
    - b: {random: [768, 512]}
    - b: {random: [512, 512]}
    - b: {random: [512, 256]}
