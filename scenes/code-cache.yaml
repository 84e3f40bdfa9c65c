# The caches start cold, so waves miss on code (i) and constants (c), sleep, and wake demoted.
# Try `--set dispatch.demotion=false`, and `--set dispatch.instruction_cache=128B`.
version: 1
title: Missing on code and constants
dispatch:
  simds: 1
  clause_switch: 8
  memory_latency: 80
  pixel:
    size: [48, 16]
    gprs: 40
    program: |
      repeat 2
        alu 6 slots 4
        if wave % 3 == 0
          alu 6 slots 4 constants 8
        end
      end
      export
