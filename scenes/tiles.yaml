# Only the tiles that the circle's edge crosses pay for both sides. A square tile has the shortest
# edge for its area: compare `--set 'dispatch.pixel.tile=[32, 2]'`, and its texture misses too.
version: 1
title: Why a wave is 8x8
about: Square tiles cross the fewest edges, and suit the texture cache.
worksheet: {dispatch.pixel.size.0: [160, 192, 224], dispatch.pixel.size.1: [120, 128, 144]}
view: screen
speed: 500
dispatch:
  pixel:
    size: [192, 128]
    gprs: 40
    program: |
      fetch 1
      if (x - 96) * (x - 96) + (y - 64) * (y - 64) < 52 * 52
        alu 30 slots 3
      else
        alu 30 slots 2
      end
      export
script: |
  assert scene.dispatch.wave_size == 64 else These tiles are of 64 pixels, and this chip's waves have {=scene.dispatch.wave_size}; choose a chip such as r600.
  set dispatch.caches true
  set dispatch.pixel.tile [8, 8]
  goto end
  assert dispatch.divergent_waves > 0 else The circle lies outside this picture; make dispatch.pixel.size at least [160, 120].
  speed {=cycle / 5}
  goto 0
  say This program goes one way inside a circle, and another way outside it. Each wave colours a tile of 8×8 pixels.
  play
  wait 2
  say Only the tiles on the circle's edge (╱) had to run both sides: {=dispatch.divergent_waves} waves out of {=dispatch.waves}.
  light text ╱ waves
  wait 5
  let split = dispatch.divergent_waves
  let square = cycle
  let missed = dispatch.texture_cache.misses
  ask A strip of 32×2 has just as many pixels as a square of 8×8. How many strips will the circle's edge cross, compared with squares? [fewer | as many | more]
  goto 0
  set dispatch.pixel.tile [32, 2]
  play
  answer dispatch.divergent_waves < split ? 1 : dispatch.divergent_waves == split ? 2 : 3; It crosses {=dispatch.divergent_waves}, against {=split}. A long, thin tile reaches further, so it is more likely to meet an edge.
  light text ╱ waves
  assert dispatch.divergent_waves > split else Too little of the circle is in this picture to show that; make dispatch.pixel.size at least [160, 120].
  wait 6
  let asked = dispatch.texture_cache.hits + dispatch.texture_cache.misses
  ask Each pixel also reads its own spot of a stored image, a texture, which comes in 4×4 blocks. How many blocks do the {=dispatch.waves} strips ask for in all?
  answer asked within 5%; A strip of 32×2 reaches into 8 blocks, and uses half of each. A miss is a request for a block that has not yet come.
  assert asked == 8 * dispatch.waves else Some strips are cut short by the picture's edge; make its width a multiple of 32.
  light text texture misses
  wait 6
  say A square uses whole blocks, but a strip shares each with another wave. Misses went from {=missed} to {=dispatch.texture_cache.misses}, and the run from {=square} cycles to {=cycle}.
  light text texture misses
  assert dispatch.texture_cache.misses >= missed
  wait 7
