# The caches start cold, so waves miss on code (i) and constants (c), sleep, and wake demoted.
# Try `--set dispatch.demotion=false`, and `--set dispatch.instruction_cache=128B`.
version: 1
title: Missing on code and constants
about: A wave that misses on code sleeps, and wakes with lower priority.
worksheet: {dispatch.memory_latency: [60, 70, 80, 100, 120]}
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
script: |
  set dispatch.simds 1; set dispatch.caches true; set dispatch.policy oldest
  let held = min(min(scene.dispatch.waves_per_simd, scene.dispatch.gpr_pool / scene.dispatch.pixel.gprs), ceil(1.0 * scene.dispatch.pixel.waves / scene.dispatch.simds))
  assert held >= 3 else A demoted wave needs two others to be passed over for, and a SIMD here gets only {=held}; give it more slots, registers or pixels.
  set dispatch.demotion true
  set dispatch.instruction_cache 16KiB
  say Waves read their code from a cache, a small, quick copy of memory. It starts empty, so the first waves miss (find nothing) and sleep (i).
  speed {=scene.dispatch.memory_latency / 3}
  break wave[0].bundles > 0; play; delete
  let start = cycle
  assert dispatch.instruction_cache.misses > 0 && dispatch.instruction_cache.fills > 0
  wait 5
  say The code arrives, and the waves wake (↑) and run. Then w0 branches to new code and misses again, so another wave takes its turn.
  light wave wave == 0
  speed 25
  break wave[0].state == "asleep"; play; delete
  let done = wave[0].bundles
  assert wave[0].wait == "instruction-miss"
  wait 5
  ask w0 is the oldest wave, and the oldest usually goes first. But a miss lowers a wave's priority. When its code comes, where will w0 stand? [ahead of the others | behind them]
  light wave wave == 0
  break wave[0].state == "ready"; play; delete
  play to cycle + 20
  answer wave[0].demoted ? 2 : 1; It is demoted: awake and ready (•), but passed over for waves that did not miss.
  light wave wave == 0
  assert wave[0].demoted else No other wave was ready when w0 woke, so it ran at once; lower dispatch.clause_switch, or make room for more waves.
  wait 6
  say Constants, the program's fixed numbers, have a cache of their own. w0 misses there too (c), and has to wait all over again.
  light wave wave == 0
  speed 60
  break wave[0].bundles > {=done}; play; delete
  assert dispatch.constant_cache.misses > 0
  wait 3
  let resumed = cycle
  goto 0
  set dispatch.demotion false
  break wave[0].bundles > {=done}; continue; delete
  say With demotion, w0 got back to work in cycle {=resumed}. Here is the same run without it: w0 keeps its place, and is back in cycle {=cycle}.
  light wave wave == 0
  assert cycle <= resumed
  wait 6
  set dispatch.demotion true
  goto end
  let before = cycle
  let lines = dispatch.instruction_cache.fills
  ask The code is {=lines} lines of 64 bytes, and later waves found it in the cache. The run took {=before} cycles. What if the cache held only 2 lines? [about the same | over twice as long]
  goto 0
  set dispatch.instruction_cache 128B
  speed {=before}
  play
  answer cycle > 2 * before ? 2 : 1; {=cycle} cycles. The program no longer fits, so its parts keep pushing each other out: {=dispatch.instruction_cache.fills} lines came from memory instead of {=lines}.
  assert dispatch.instruction_cache.fills > lines && cycle > before
  wait 7
  let delay = scene.dispatch.memory_latency
  goto 0
  set dispatch.instruction_cache 16KiB
  ask With a memory that takes {=delay} clocks to answer, w0 began work in cycle {=start}. In which cycle will it begin if memory takes {=2 * delay}?
  set dispatch.memory_latency {=2 * delay}
  speed {=delay}
  break wave[0].bundles > 0; play; delete
  answer cycle within 8; About {=start} + {=delay}. The cache starts empty, so there is no other work to hide the first miss behind.
  assert abs(cycle - start - delay) <= 8
  wait 6
