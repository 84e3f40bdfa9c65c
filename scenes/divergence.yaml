# One pixel takes the `if`, so its whole wave runs both sides; then its lanes leave a loop one by one.
version: 1
title: One dissenting lane
view: wave
dispatch:
  simds: 1
  caches: false
  clause_switch: 0
  pixel:
    size: [8, 8]
    program: |
      alu 1
      if x == 5 && y == 2
        alu 3
      else
        alu 2
        repeat (x + y) / 4
          alu 1
        end
      end
      export
