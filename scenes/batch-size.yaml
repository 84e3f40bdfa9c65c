# Loading, filling and draining cost the same however many rows follow, so big batches pay.
version: 1
title: Batch size
view: batch
array:
  rows: 128
  cols: 128
  type: bf16
  clock: 1GHz
  a: {random: [1000, 128]}
  b: {random: [128, 128]}
