# Four textures share the banks, so serving in order keeps changing page. Compare
# `--set dispatch.memory_order=in-order`, and `--set dispatch.pixel.memory=host`.
version: 1
title: The memory controller
view: memory
dispatch:
  pixel:
    size: [128, 64]
    gprs: 16
    program: |
      fetch 4
      alu 8 slots 3
      export
