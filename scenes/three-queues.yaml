# Vertex, geometry and pixel waves share the SIMDs. Vertex waves have priority here, since the
# others wait on them in a real pipeline. Press Enter on a running wave to see whom it beat.
version: 1
title: Three queues
dispatch:
  simds: 2
  caches: false
  fetch_latency: 120
  clause_switch: 8
  vertex:
    count: 400
    gprs: 32
    priority: 1
    program: |
      alu 2 slots 2
      fetch 1
      alu 8 slots 4
      export
  geometry:
    count: 256
    gprs: 56
    program: |
      alu 14 slots 2
      export
  pixel:
    size: [36, 24]
    gprs: 40
    program: |
      alu 6 slots 3
      fetch 1
      alu 6 slots 3
      export
