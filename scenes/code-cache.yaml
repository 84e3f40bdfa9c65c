# The caches start cold, so waves miss on code (i) and constants (c), sleep, and wake demoted.
# Try `--set dispatch.demotion=false`, and `--set dispatch.instruction_cache=128B`.
version: 1
title: Missing on code and constants
about: A wave that misses on code sleeps, and wakes with lower priority.
worksheet: {dispatch.memory_latency: [50, 60, 70, 76, 80]}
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
  set dispatch.instruction_cache 16KiB
  # When w0 gets past its second miss, and when the run ends, with no demotion and with it.
  set dispatch.demotion false
  break wave[0].bundles > 0 && wave[0].state == "asleep"; continue; delete
  break wave[0].bundles > {=wave[0].bundles}; continue; delete
  let prompt = cycle
  goto 0
  set dispatch.demotion true
  break wave[0].bundles > 0 && wave[0].state == "asleep"; continue; delete
  let done = wave[0].bundles
  break wave[0].bundles > {=done}; continue; delete
  let resumed = cycle
  goto end
  let before = cycle
  let work = dispatch.bundles
  let lines = dispatch.instruction_cache.fills
  goto 0
  assert resumed - prompt > 40 else Demotion hardly delays w0 with these settings. It needs other waves to be ready when w0 wakes; try 6 waves on the SIMD, and dispatch.memory_latency near 80.
  say Waves read their code from a cache, a small, quick copy of memory. It starts empty, so the first waves miss (find nothing) and sleep (i).
  speed {=max(1, scene.dispatch.memory_latency / 3)}
  break wave[0].bundles > 0; play; delete
  let began = cycle
  assert dispatch.instruction_cache.misses > 0 && dispatch.instruction_cache.fills > 0
  wait 5
  say The code arrives, and the waves wake (↑) and run. Then w0 branches to new code and misses again, so another wave takes its turn.
  light wave wave == 0
  speed 25
  break wave[0].state == "asleep"; play; delete
  assert wave[0].wait == "instruction-miss"
  wait 5
  say A miss also demotes a wave, until it next runs or has been awake for {=scene.dispatch.demotion_clocks} clocks. So w0, the oldest, is ready (•) but younger waves go first.
  light wave wave == 0
  break wave[0].state == "ready"; play; delete
  break dispatch.grants > {=dispatch.grants}; play; delete
  assert wave[0].demoted && wave[0].state == "ready" else No other wave was ready when w0 woke, so it was not passed over; lower dispatch.memory_latency or dispatch.clause_switch, or make room for more waves.
  wait 7
  say Constants, the program's fixed numbers, have a cache of their own. w0 misses there too (c), and has to wait all over again.
  light wave wave == 0
  speed 60
  break wave[0].wait == "constant-miss"; play; delete
  break wave[0].state != "asleep"; play; delete
  assert dispatch.constant_cache.misses > 0
  wait 4
  ask Without demotion, w0 would be back at work {=resumed - prompt} cycles sooner. The whole run takes {=before}. How many would it take then? [about {=resumed - prompt} fewer | much the same | about {=resumed - prompt} more]
  goto 0
  set dispatch.demotion false
  zoom {=ceil(before / 36.0)}
  speed {=before / 5}
  play
  let change = 2 * (before - cycle) > resumed - prompt ? 1 : 2 * (cycle - before) > resumed - prompt ? 3 : 2
  answer change; It takes {=cycle} cycles, against {=before}. {=change == 2 ? "While w0 waited, the ALUs ran other waves." : "Too few waves are ready to fill every wait."} Demotion changes the order of the work, but not the amount.
  assert dispatch.bundles == work
  wait 7
  set dispatch.demotion true
  goto end
  ask The code is {=lines} lines of 64 bytes, and each came from memory just once. How long will the run take if the cache holds only 2? [about the same | over twice as long]
  goto 0
  set dispatch.instruction_cache 128B
  goto end
  zoom {=ceil(cycle / 38.0)}
  speed {=cycle / 5}
  goto 0
  play
  answer cycle > 2 * before ? 2 : 1; {=cycle} cycles, against {=before}. The lines keep pushing each other out, so waves miss (i) again and again: {=dispatch.instruction_cache.fills} came from memory instead of {=lines}.
  assert dispatch.instruction_cache.fills > lines && cycle > before
  wait 7
  let delay = scene.dispatch.memory_latency
  goto 0
  set dispatch.instruction_cache 16KiB
  zoom {=ceil((began + delay) / 38.0)}
  goto began
  ask Memory takes {=delay} clocks to answer. After its first miss, w0 began work in cycle {=began}. In which cycle will it begin if memory takes {=2 * delay}?
  goto 0
  set dispatch.memory_latency {=2 * delay}
  speed {=delay}
  break wave[0].bundles > 0; play; delete
  answer cycle within 8; About {=began} + {=delay}. w0 waits for memory once, so only that part of its wait doubles. No wave has code yet, so nothing can hide it.
  assert abs(cycle - began - delay) <= 8
  wait 6
