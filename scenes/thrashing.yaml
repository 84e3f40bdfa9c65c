# A tiny texture cache. Lines stay pinned until they are used, so none is lost before its use,
# though the sampler has to stall. Compare `--set dispatch.pinning=false`.
version: 1
title: A thrashing texture cache
view: memory
speed: 50
dispatch:
  simds: 2
  texture_cache: 1KiB
  pixel:
    size: [64, 32]
    gprs: 24
    program: |
      repeat 2
        fetch 1 at 2 * x, 2 * y
        alu 12 slots 3
      end
      export
