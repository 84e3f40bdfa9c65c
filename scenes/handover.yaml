# Without the sequencer's early warning, an arbiter loses a turn whenever a clause ends.
# Compare `--set dispatch.early_warning=true`.
version: 1
title: No early warning
view: pipeline
dispatch:
  simds: 1
  caches: false
  clause_switch: 0
  early_warning: false
  policy: round-robin
  pixel:
    size: [32, 8]
    program: |
      repeat 4
        alu 2 slots 3
      end
