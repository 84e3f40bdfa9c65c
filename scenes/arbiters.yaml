# A bundle's result takes 8 clocks, so one wave can use only every other turn: 50%.
# Two waves make AAAABBBB. Wave 1 ends first; watch the gaps open when it does.
version: 1
title: Two arbiters take turns
view: pipeline
dispatch:
  simds: 1
  caches: false
  clause_switch: 0
  pixel:
    size: [16, 8]
    program: |
      repeat wave == 0 ? 2 : 1
        alu 6 slots 3
      end
