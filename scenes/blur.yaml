# A 3x3 blur. Nine fetches a pixel touch few lines, so the texture cache answers most of them.
# Look at the memory view, and then try texture_cache: 256B.
version: 1
title: A blur, and the texture cache
about: Neighbouring pixels share their reads through the texture cache.
worksheet: {dispatch.pixel.size.0: [24, 32, 40, 48, 64], dispatch.pixel.size.1: [24, 32, 48]}
view: image
speed: 200
dispatch:
  chip: r600
  waves_per_simd: 4
  pixel:
    size: [64, 48]
    code: blur.o
    texture: sunset.png
script: |
  set dispatch.caches true
  say To blur a picture, each pixel reads the 3×3 pixels round it in the original (the texture), and takes a weighted average.
  speed 1000
  play
  wait 2
  let reads = dispatch.fetches / dispatch.waves
  let pixels = scene.dispatch.pixel.count
  let patch = 16 * dispatch.l2_cache.fills
  assert 4 * patch <= scene.dispatch.l2_cache else The texture does not fit the L2 cache, so lines come more than once; raise dispatch.l2_cache.
  ask The {=reads * pixels} reads all fall in a patch of {=patch} texture pixels. Memory sends pixels in lines of 16, and the caches keep every line. How many lines must it send?
  view memory
  answer dispatch.l2_cache.fills within 5%; That is {=patch} ÷ 16, as each line comes once. They are the misses of L2, the cache next to memory. All the other reads share those lines.
  light text L2
  assert dispatch.l2_cache.fills < reads * pixels / 16
  wait 7
  let before = cycle
  let fills = dispatch.texture_cache.fills
  let missed = dispatch.texture_cache.misses
  goto 0
  set dispatch.texture_cache 256B
  goto end
  say Shrink the texture cache to {=round(scene.dispatch.texture_cache / 64)} lines, and it misses {=dispatch.texture_cache.misses} times instead of {=missed}. The same picture takes {=cycle} cycles instead of {=before}.
  light text texture
  assert dispatch.texture_cache.fills >= fills
  wait 7
