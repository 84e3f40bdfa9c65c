# A 3x3 blur. Nine fetches a pixel touch few lines, so the texture cache answers most of them.
# Look at the memory view, and then try texture_cache: 256B.
version: 1
title: A blur, and the texture cache
about: Neighbouring pixels share their reads through the texture cache.
worksheet:
  dispatch.pixel:
    - {size: [32, 24], code: "bundled:blur.o", texture: {random: [24, 32], range: [0, 255]}}
    - {size: [32, 32], code: "bundled:blur.o", texture: {random: [32, 32], range: [0, 255]}}
    - {size: [48, 32], code: "bundled:blur.o", texture: {random: [32, 48], range: [0, 255]}}
    - {size: [48, 40], code: "bundled:blur.o", texture: {random: [40, 48], range: [0, 255]}}
    - {size: [64, 40], code: "bundled:blur.o", texture: {random: [40, 64], range: [0, 255]}}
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
  ask Each of the {=pixels} pixels makes {=reads} reads. Memory sends lines of 16 pixels, and a cache keeps them. How many lines had to come from memory?
  view memory
  answer dispatch.l2_cache.fills within 5%; The picture fills {=pixels} ÷ 16 lines. Neighbours read the same ones, so the caches serve the rest of the {=reads * pixels} reads.
  light text texture
  assert dispatch.l2_cache.fills * 16 == pixels else This lesson blurs the whole texture once, so the picture must be the same size; change dispatch.pixel.size or dispatch.pixel.texture.
  wait 7
  let before = cycle
  let fills = dispatch.texture_cache.fills
  goto 0
  set dispatch.texture_cache 256B
  goto end
  say With a texture cache of only {=round(scene.dispatch.texture_cache / 64)} lines, it was filled {=dispatch.texture_cache.fills} times instead of {=fills}. The same picture took {=cycle} cycles instead of {=before}.
  light text texture
  assert dispatch.texture_cache.fills >= fills
  wait 7
