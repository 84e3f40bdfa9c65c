# Vertex, geometry and pixel waves share the SIMDs. Vertex waves have priority here, since the
# others wait on them in a real pipeline. Press Enter on a running wave to see whom it beat.
version: 1
title: Three queues
about: Vertex, geometry and pixel waves share the same SIMDs.
worksheet: {dispatch.vertex.count: [200, 300, 400, 500, 650], dispatch.geometry.count: [128, 200, 256]}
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
script: |
  set dispatch.simds 2; set dispatch.caches false
  let three = scene.dispatch.vertex.gprs + scene.dispatch.geometry.gprs + scene.dispatch.pixel.gprs
  assert scene.dispatch.waves_per_simd >= 3 && scene.dispatch.gpr_pool >= three else A SIMD must hold one wave of each kind here; give it at least 3 slots (dispatch.waves_per_simd) and {=three} registers (dispatch.gpr_pool).
  assert scene.dispatch.vertex.priority > scene.dispatch.geometry.priority else This lesson hurries the vertex waves; raise dispatch.vertex.priority above the geometry's.
  let lanes = scene.dispatch.wave_size
  let corners = scene.dispatch.vertex.count
  goto 2
  select wave 1
  view wave
  ask A picture is made of triangles, whose corners are called vertices. This one has {=corners}, and a wave holds {=lanes}. How many waves do they need?
  select simd 0; select none
  goto 0
  view lanes
  answer scene.dispatch.vertex.waves; That is {=corners} ÷ {=lanes}, rounded up. The last wave has {=corners - (scene.dispatch.vertex.waves - 1) * lanes} of its lanes in use, but takes as long as any other.
  light text vertex
  assert scene.dispatch.vertex.waves == (corners + lanes - 1) / lanes
  wait 6
  say Three queues take turns to send waves in. Vertex waves place corners, geometry waves handle whole triangles, and pixel waves colour them.
  light text Queues
  speed 1
  break dispatch.waves == 4; play; delete
  wait 4
  ask Arbiter B must choose: geometry wave w2, which is older, or vertex wave w4, just arriving. On a real chip, all other work waits for its corners. Which should win? [w2 | w4]
  play to cycle + 1
  view grant
  answer wave[4].state == "running" ? 2 : 1; Vertices are worth hurrying, so they have priority {=scene.dispatch.vertex.priority}, against {=scene.dispatch.geometry.priority}. The higher priority wins, and age only settles a tie.
  light text ✓
  assert wave[4].state == "running"
  wait 7
  view lanes
  let now = cycle
  goto end
  let length = cycle
  goto now
  say Any SIMD can run any kind of wave. When one queue is empty, the others get its share, so no hardware is set aside to stand idle.
  light text Queues
  speed {=length / 8}
  play to length / 2
  wait 3
  goto end
  zoom {=ceil(length / 38.0)}
  say Here is SIMD 0's whole run. In all, {=dispatch.retired.vertex} vertex, {=dispatch.retired.geometry} geometry and {=dispatch.retired.pixel} pixel waves finished (✓), and kept the ALUs {=dispatch.alu_utilisation as %} busy.
  light text ALU use
  assert dispatch.retired.vertex == scene.dispatch.vertex.waves && dispatch.retired.geometry == scene.dispatch.geometry.waves && dispatch.retired.pixel == scene.dispatch.pixel.waves
  wait 6
