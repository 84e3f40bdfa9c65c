# The Radeon HD 5870's twenty SIMDs. Try `--set dispatch.chip=rv610`, or rv630, rv670, r600, rv770.
version: 1
title: Twenty SIMDs
view: simds
speed: 200
dispatch:
  chip: cypress
  pixel:
    size: [256, 256]
    gprs: 12
    program: |
      alu 20 slots 4
      fetch 1
      alu 40 slots 4
      export
