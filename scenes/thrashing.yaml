# A tiny texture cache. Lines stay pinned until they are used, so none is lost before its use,
# though the sampler has to stall. Compare `--set dispatch.pinning=false`.
version: 1
title: A thrashing texture cache
about: The sampler pins cache lines, so that none is lost before its use.
worksheet: {dispatch.filter_latency: [40, 50, 60, 80], dispatch.pixel.size.0: [48, 64, 80]}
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
script: |
  let held = min(min(scene.dispatch.waves_per_simd, scene.dispatch.gpr_pool / scene.dispatch.pixel.gprs), ceil(1.0 * scene.dispatch.pixel.waves / scene.dispatch.simds))
  assert held >= 2 else The sampler needs several waves to serve, and a SIMD here gets only {=held}; give it more slots, registers or pixels.
  set dispatch.pinning true
  say The sampler fetches textures (stored images) for the waves. It keeps pieces of them, called lines, in a cache. This one holds only {=round(scene.dispatch.texture_cache / 64)} lines.
  light text texture
  speed 10
  play to 30
  wait 4
  break wave[0].state != "asleep"; continue; delete
  back scene.dispatch.filter_latency + 2
  select wave 0
  view wave
  say Lanes need different lines, which arrive at different times. Only those marked z are still waiting, but they keep the whole wave asleep.
  assert wave[0].state == "asleep"
  wait 6
  select none
  view lanes
  say The sampler has an arbiter of its own: first come, first served. It works through its queue while A and B run the waves that have their data.
  light text Sampler
  speed 150
  play to cycle + 750
  wait 4
  view memory
  goto end
  let before = cycle
  let filter = scene.dispatch.filter_latency
  ask Each of the {=dispatch.fetches} fetches ends with {=filter} clocks of filtering, which smooths the image. If filtering took twice as long, how many cycles would that add? [about {=filter} | about {=filter * dispatch.fetches}]
  goto 0
  set dispatch.filter_latency {=2 * filter}
  speed {=before / 3}
  play
  answer cycle - before < filter * dispatch.fetches / 2 ? 1 : 2; From {=before} cycles to {=cycle}. While one wave's data is being filtered, the sampler is already serving the next, so the delay is hidden.
  assert cycle - before < filter * dispatch.fetches / 2 else There are too few waves here to hide the filtering; give the chip more SIMDs or slots.
  wait 6
  set dispatch.filter_latency {=filter}
  goto before / 2
  say A line is pinned in place until the wave that asked for it has used it. If the cache is full of pinned lines, the sampler stops and waits.
  light text pinned
  assert dispatch.refetches == 0
  wait 6
  ask Waiting for room in the cache looks wasteful. Let the sampler push out lines that have not been used yet. What happens to the time? [it falls | it stays the same | it rises]
  goto 0
  set dispatch.pinning false
  speed {=before}
  play
  answer cycle < before ? 1 : cycle == before ? 2 : 3; {=cycle} cycles against {=before}. {=dispatch.refetches} lines were lost before use, and had to be fetched again. {=dispatch.refetches ? "That is thrashing. With pinning, none was." : "So few waves do not crowd this cache."}
  assert dispatch.refetches > 0 || cycle == before
  wait 7
