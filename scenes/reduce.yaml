# Each work-group of four waves adds up 256 numbers in local memory. At every level of the tree,
# its waves wait for each other at a barrier (|).
version: 1
title: A reduction, with barriers
about: Waves add up numbers together, and wait for each other at barriers.
worksheet: {dispatch.waves_per_simd: [6, 7, 9, 11, 13, 14, 18], dispatch.compute.args.1.seed: [1, 2, 3, 4]}
speed: 40
dispatch:
  chip: cypress
  simds: 2
  caches: false
  fetch_latency: 100
  clause_switch: 8
  waves_per_simd: 8
  compute:
    code: reduce.o
    global: 2048
    local: 256
    args:
      - {name: out, type: i32, count: 8}
      - {name: in, type: i32, random: 2048, range: [0, 9]}
script: |
  set dispatch.policy {=scene.dispatch.policy == "random" ? "oldest" : scene.dispatch.policy}
  goto end
  # GROUP in reduce.cl
  let group = 256
  let sum = out[0]
  goto 0
  say Here {=group / scene.dispatch.wave_size} waves form a work-group (g0), to add up {=group} numbers. They share a small memory, so none may read it until all have written.
  light wave wave < {=group / scene.dispatch.wave_size}
  speed 40
  break wave[0].wait == "barrier"; play; delete
  wait 4
  say w0 has reached a barrier (|). It sleeps until the rest of its group get there too. Meanwhile the arbiters run whichever waves are ready.
  light wave wave < {=group / scene.dispatch.wave_size}
  speed 20
  break wave[0].state != "asleep"; play; delete
  play to cycle + 40
  wait 4
  goto end
  view buffers
  ask Between barriers the numbers are added in pairs, until one is left. Group 0 got {=sum}. If the arbiters pick waves at random, what will it get? [the same | it depends on the order]
  goto 0
  set dispatch.policy random
  speed 1000
  play
  answer out[0] == sum ? 1 : 2; {=out[0]} again. The waves run in another order, but the barriers make sure that each round is complete before the next begins.
  light text {=out[0] as .0}
  assert out[0] == sum
  wait 7
  let team = group / scene.dispatch.wave_size
  let share = ceil(1.0 * scene.dispatch.compute.waves / team / scene.dispatch.simds)
  ask A group's {=team} waves must all be on one SIMD at once. A SIMD has {=scene.dispatch.waves_per_simd} slots, and {=share} {=share == 1 ? "group" : "groups"} to run. How many waves does it hold at most?
  view occupancy
  answer dispatch.peak_resident_per_simd; That is {=dispatch.peak_resident_per_simd / team} × {=team}. Only whole groups come in, since part of one would wait at its barrier for ever.
  assert dispatch.peak_resident_per_simd == team * min(share, min(scene.dispatch.waves_per_simd, scene.dispatch.gpr_pool / scene.dispatch.compute.gprs) / team)
  wait 7
