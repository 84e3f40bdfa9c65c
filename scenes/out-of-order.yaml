# The even waves fetch and the odd ones do not. The scoreboard holds the sleepers back,
# so young waves retire before old ones.
version: 1
title: Out of order
dispatch:
  simds: 1
  caches: false
  fetch_latency: 200
  clause_switch: 4
  pixel:
    size: [64, 8]
    gprs: 40
    program: |
      alu 3
      if wave % 2 == 0
        fetch 2
      end
      alu 4
      export
